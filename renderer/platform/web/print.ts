/** Opens the browser's print dialog, which offers "Save as PDF", on a frame that may run no script. */
export async function printPage(html: string, suggestedName: string): Promise<void> {
  const frame = Object.assign(document.createElement('iframe'), { srcdoc: html, inert: true });
  frame.sandbox.add('allow-same-origin', 'allow-modals');
  frame.style.cssText = 'position: fixed; width: 0; height: 0; border: 0';
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });

  // The browser names the PDF after the title of the whole page.
  const { title } = document;
  document.title = suggestedName.replace(/\.pdf$/, '');
  frame.contentWindow!.addEventListener('afterprint', () => {
    document.title = title;
    setTimeout(() => frame.remove());
  });
  frame.contentWindow!.print();
}
