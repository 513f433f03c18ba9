export const locateRunControls = (page) => page.getByRole('region', { name: 'Run', exact: true });

export const readCellNumbers = async (cells) =>
  (await cells.allInnerTexts()).map((text) => parseFloat(text.replaceAll('−', '-').replaceAll(',', '')));
