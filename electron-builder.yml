appId: app.slopewise.desktop
productName: Slopewise
copyright: Copyright the Slopewise maintainers
artifactName: slopewise-${version}-${os}-${arch}.${ext}
publish: null

directories:
  output: release

# The libraries are bundled, so there is no node_modules inside and nothing to rebuild.
files:
  - dist/app
  - dist/page
  - dist/web
  - dist/licences.txt
  - build/icon.png
  - LICENSE
npmRebuild: false
electronLanguages: [en, en-GB, en_GB, en-US]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # There are no cookies, and encrypting them would ask for the keychain at every start.
  enableCookieEncryption: false
  resetAdHocDarwinSignature: true

# The default AppImage toolset needs FUSE 2, and puts --no-sandbox in the desktop entry.
toolsets:
  appimage: 1.0.3

# Windows and Linux ignore `rank` and claim every extension listed here. Data files get "Open with" only,
# from build/installer.nsh, mac.fileAssociations and linux.mimeTypes.
fileAssociations:
  - ext: slopewise
    name: Slopewise workbook
    description: Slopewise workbook
    mimeType: application/x-slopewise
    role: Editor
    rank: Owner

win:
  target: [nsis, portable]
nsis:
  oneClick: true
  perMachine: false
  artifactName: slopewise-${version}-setup.${ext}
portable:
  requestExecutionLevel: user
  # Only true gives each launch its own directory (NsisTarget.js; the option's documentation says false).
  # With a shared directory, a second launch deletes the files of the running one.
  unpackDirName: true
  artifactName: slopewise-${version}-portable.${ext}

mac:
  category: public.app-category.education
  fileAssociations:
    - ext: dat
      name: Slopewise data
      role: Viewer
      rank: Alternate
  target:
    - target: dmg
      arch: [arm64, x64]

linux:
  executableName: slopewise
  category: Education;Science;Math
  synopsis: Regression, with the optimiser in view
  maintainer: The Slopewise maintainers
  # A .dat file of numbers is detected as text/plain, of which CSV and TSV are subtypes.
  mimeTypes: [text/plain]
  target: [AppImage, deb]
