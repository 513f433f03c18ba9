/** Rows and θ as images, where the predictors are the pixels of a square. */

import { sampleRows } from '../../analysis/landscape/row-sample';
import { formatCount } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import { findColumn, formatColumnValue } from '../../design/columns';
import { getImageWidth } from '../../design/image-width';
import type { BestFit } from '../../estimators/best-fit';
import { evaluateClasses } from '../../estimators/fitted-model/evaluate-classes';
import { getFamily } from '../../families/registry';
import type { Design } from '../../model/design';
import { listParameters } from '../../model/parameter-layout';
import type { ColorRole } from '../palette';
import type { Layer, Plot } from '../plot';
import type { Figure } from '../statistics/figure';

const MAX_ROW_IMAGES = 20;
/** Of a tile's pitch: the image, and below it the caption. */
const [IMAGE_FRACTION, TILE_HEIGHT] = [0.92, 1.3];

interface Tile {
  caption: string;
  /** Each has an intensity for every predictor, which is clamped to [0, 1]. */
  channels: [ColorRole, number[]][];
}

function createTilePlot(title: string, summary: string, tiles: Tile[], isTransposed: boolean): Plot {
  const width = Math.sqrt(tiles[0].channels[0][1].length);
  const columnCount = Math.min(tiles.length, Math.max(5, Math.ceil(Math.sqrt(tiles.length))));
  const layers = tiles.flatMap(({ caption, channels }, index): Layer[] => {
    const [left, top] = [index % columnCount, -TILE_HEIGHT * Math.floor(index / columnCount)];
    const getPredictor = (cell: number): number => {
      const [row, column] = [width - 1 - Math.floor(cell / width), cell % width];
      return isTransposed ? column * width + row : row * width + column;
    };
    const images = channels.map(([colorRole, values]): Layer => ({
      kind: 'density',
      colorRole,
      x: [left, left + IMAGE_FRACTION],
      y: [top - IMAGE_FRACTION, top],
      columns: width,
      opacities: Uint8Array.from(
        values,
        (_, cell) => 255 * Math.max(0, Math.min(1, values[getPredictor(cell)])),
      ),
    }));
    const items = [{ x: left + IMAGE_FRACTION / 2, y: top - IMAGE_FRACTION - 0.16, text: caption }];
    return [...images, { kind: 'text', colorRole: 'best', items }];
  });
  const height = TILE_HEIGHT * Math.ceil(tiles.length / columnCount);
  const [x, y]: Plot['x'][] = [
    { label: '', range: [-0.05, columnCount] },
    { label: '', range: [-height, 0.05] },
  ];
  return { title, summary, x, y, layers, hideAxes: true, equalAspect: true };
}

/** Each pixel's θ times its standard deviation. With a reference class, the mean over all the classes is subtracted. */
function createThetaTiles({ recipe, scaling }: Design, { theta }: BestFit): Tile[] {
  const hasReference = getFamily(recipe.spec).classLoss?.coding === 'reference';
  const createImage = (): number[] => recipe.variables.map(() => 0);
  const images = new Map<string, number[]>(hasReference ? [[recipe.classLevels![0], createImage()]] : []);
  listParameters(recipe).forEach(
    ({ term, class: className = recipe.classes?.[1] ?? 'θ', isPenalised }, j) => {
      if (!images.has(className)) images.set(className, createImage());
      if (isPenalised)
        images.get(className)![recipe.terms[term].factors[0].variable] = theta[j] * scaling.scales[term];
    },
  );
  const all = [...images.values()];
  const means = createImage().map((_, pixel) =>
    hasReference ? all.reduce((sum, image) => sum + image[pixel], 0) / all.length : 0,
  );
  const centred = all.map((image) => image.map((value, pixel) => value - means[pixel]));
  const limit = centred.flat().reduce((max, value) => Math.max(max, Math.abs(value)), 1e-300);
  return Array.from(images.keys(), (caption, k) => ({
    caption,
    channels: [
      ['class1', centred[k].map((value) => value / limit)],
      ['warning', centred[k].map((value) => -value / limit)],
    ],
  }));
}

async function createRowTiles(design: Design, fit: BestFit, context: TaskContext): Promise<Tile[]> {
  const { table, recipe } = design;
  const rows = sampleRows(design, MAX_ROW_IMAGES);
  const predictions = recipe.classLevels && (await evaluateClasses(fit, table, context, rows));
  const columns = recipe.variables.map(({ column }) => findColumn(table, column).values);
  const minimum = Math.min(...recipe.variables.map(({ range }) => range?.minimum ?? Infinity));
  const maximum = Math.max(...recipe.variables.map(({ range }) => range?.maximum ?? -Infinity));
  const response = findColumn(table, recipe.spec.response);
  return Array.from(rows, (row, index) => {
    const actual = formatColumnValue(response, response.values[row]);
    const predicted = predictions ? recipe.classLevels![predictions.getClassIndex(index)] : actual;
    // The offset keeps the background's noise below the faintest shade.
    const pixels = columns.map((values) => (1.1 * (values[row] - minimum)) / (maximum - minimum) - 0.1);
    return {
      caption: predicted === actual ? actual : `${actual} → ${predicted}`,
      channels: [[predicted === actual ? 'best' : 'warning', pixels]],
    };
  });
}

/** Empty unless the predictors form a square. `isTransposed` reads them column by column, as MATLAB stores an image. */
export async function createImageFigures(
  design: Design,
  fit: BestFit,
  isTransposed: boolean,
  context: TaskContext,
): Promise<Figure[]> {
  const width = getImageWidth(design.recipe);
  if (width === null) return [];
  const size = `${width} × ${width} pixels`;
  const rowTiles = await createRowTiles(design, fit, context);
  const rowSummary = `${rowTiles.length} of ${formatCount(design.rowCount)} rows, each as ${size}.`;
  return [
    {
      plot: createTilePlot('Rows as images', rowSummary, rowTiles, isTransposed),
      guide: `Below each is its ${design.recipe.spec.response}${fit.recipe.classLevels ? ', and after an arrow the predicted class, where that is wrong' : ''}.`,
    },
    {
      plot: createTilePlot(
        'θ as images',
        `The scaled θ, as ${size}.`,
        createThetaTiles(design, fit),
        isTransposed,
      ),
      guide:
        'A high value in a blue pixel counts for the class or response, and in a red pixel against it. Stronger ridge makes the images smoother.',
    },
  ];
}
