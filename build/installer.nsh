; electron-builder includes this file. It lists Slopewise under "Open with" for .dat files,
; and leaves the default value of the .dat key, which names the default program, unchanged.

!macro customInstall
  WriteRegStr SHELL_CONTEXT "Software\Classes\Slopewise.Data" "" "Data table"
  WriteRegStr SHELL_CONTEXT "Software\Classes\Slopewise.Data\shell\open\command" "" '"$appExe" "%1"'
  WriteRegStr SHELL_CONTEXT "Software\Classes\.dat\OpenWithProgids" "Slopewise.Data" ""
!macroend

!macro customUnInstall
  DeleteRegValue SHELL_CONTEXT "Software\Classes\.dat\OpenWithProgids" "Slopewise.Data"
  DeleteRegKey SHELL_CONTEXT "Software\Classes\Slopewise.Data"
!macroend
