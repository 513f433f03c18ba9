import { escapeXml } from '../../base/escape-xml';

const TEXT_ANCHORS: Record<string, string> = { center: 'middle', right: 'end', end: 'end' };
/** From each text baseline to the alphabetic one, in ems. */
const BASELINE_OFFSETS: Record<string, number> = { top: 0.8, middle: 0.35, bottom: -0.2 };

const formatNumbers = (...values: number[]): string =>
  values.map((value) => Math.round(value * 10) / 10).join(' ');

const formatAttributes = (values: Record<string, string | number | false | undefined>): string =>
  Object.entries(values)
    .map(([name, value]) =>
      value ? ` ${name}="${typeof value === 'number' ? formatNumbers(value) : value}"` : '',
    )
    .join('');

/** Many programs that import SVG cannot read #rrggbbaa, so the opacity is an attribute of its own. */
function formatPaint(name: 'fill' | 'stroke', color: string): string {
  const [, rgb = color.replace('transparent', 'none'), alpha = 'ff'] = /^(#\w{6})(\w\w)$/.exec(color) ?? [];
  const opacity = alpha !== 'ff' && (parseInt(alpha, 16) / 255).toFixed(3);
  return formatAttributes({ [name]: rgb, [`${name}-opacity`]: opacity });
}

/** Approximate advance widths of Inter, in ems, so that a layout is the same with or without a font. */
const measureCharacter = (character: string): number =>
  /[ .,:;'’|!ijl()ftrI₀-₉]/.test(character) ? 0.33 : /[mwMW%…⺀-\u{1ffff}]/u.test(character) ? 0.95 : 0.6;

/**
 * The part of a canvas's 2D context that the charts use, recorded as SVG elements. It needs no DOM.
 * Arcs are full circles. Clipping regions are rectangles, and become nested `<svg>` elements, which need no ids.
 */
export class SvgContext {
  readonly canvas = { width: 0, height: 0, getContext: (): SvgContext => this };
  fillStyle = '#000000';
  strokeStyle = '#000000';
  lineWidth = 1;
  font = '10px sans-serif';
  textAlign = 'start';
  textBaseline = 'alphabetic';
  private dash: number[] = [];
  private transform = '';
  private clipCount = 0;
  /** State that `restore` does not roll back. */
  private readonly output = { markup: '', style: '', path: '', box: [0, 0, 0, 0], stack: [] as object[] };

  // A recording is drawn once, at a pixel ratio of 1.
  setTransform = (): void => {};
  resetTransform = (): void => {};
  clearRect = (): void => {};

  save = (): unknown => this.output.stack.push({ ...this });
  translate = (x: number, y: number): unknown => (this.transform += `translate(${formatNumbers(x, y)})`);
  rotate = (angle: number): unknown =>
    (this.transform += ` rotate(${formatNumbers((angle * 180) / Math.PI)})`);
  setLineDash = (dash: number[]): unknown => (this.dash = dash);
  beginPath = (): unknown => (this.output.path = '');
  moveTo = (x: number, y: number): void => this.trace('M', x, y);
  lineTo = (x: number, y: number): void => this.trace(this.output.path ? 'L' : 'M', x, y);
  closePath = (): void => this.trace(this.output.path && 'Z');
  fill = (rule?: string): void =>
    this.appendPath(this.formatFill() + formatAttributes({ 'fill-rule': rule }));
  stroke = (): void => this.appendPath(this.formatStroke());
  fillText = (text: string, x: number, y: number): void => this.appendText(this.formatFill(), text, x, y);
  strokeText = (text: string, x: number, y: number): void => this.appendText(this.formatStroke(), text, x, y);
  toString = (): string => this.append('', '');

  restore(): void {
    const { clipCount } = this;
    Object.assign(this, this.output.stack.pop());
    if (clipCount > this.clipCount) this.append('', '</svg>'.repeat(clipCount - this.clipCount));
  }

  clip(): void {
    const [x, y, width, height] = this.output.box;
    this.append(
      '',
      `<svg${formatAttributes({ x, y, width, height, viewBox: formatNumbers(...this.output.box) })}>`,
    );
    this.clipCount++;
  }

  arc(x: number, y: number, radius: number): void {
    this.moveTo(x - radius, y);
    for (const dx of [2 * radius, -2 * radius]) this.trace('a', radius - 0.05, radius - 0.05, 0, 1, 0, dx, 0);
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.output.box = [x, y, width, height];
    this.trace('M', x, y, x + width, y, x + width, y + height, x, y + height);
    this.closePath();
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
  }

  measureText(text: string): { width: number } {
    return {
      width: this.fontSize * [...text].reduce((sum, character) => sum + measureCharacter(character), 0),
    };
  }

  private get fontSize(): number {
    return Number(/[\d.]+(?=px)/.exec(this.font));
  }

  private trace(command: string, ...values: number[]): void {
    this.output.path += command + formatNumbers(...values);
  }

  private formatFill = (): string => formatPaint('fill', this.fillStyle);

  private formatStroke = (): string =>
    formatPaint('stroke', this.strokeStyle) +
    formatAttributes({
      fill: 'none',
      'stroke-width': this.lineWidth,
      'stroke-dasharray': formatNumbers(...this.dash),
    });

  private appendPath(style: string): void {
    if (this.output.path) this.append(style, `<path d="${this.output.path}"/>`);
  }

  private appendText(style: string, text: string, x: number, y: number): void {
    const font = { 'font-size': this.fontSize, 'font-weight': /\d00(?= )/.exec(this.font)?.[0] };
    const baseline = y + this.fontSize * (BASELINE_OFFSETS[this.textBaseline] ?? 0);
    const position = {
      transform: this.transform,
      x,
      y: baseline,
      'text-anchor': TEXT_ANCHORS[this.textAlign],
    };
    this.append(
      style + formatAttributes(font),
      `<text${formatAttributes(position)}>${escapeXml(text)}</text>`,
    );
  }

  /** Consecutive elements of one style share a group. Returns all the markup so far. */
  private append(style: string, element: string): string {
    const { output } = this;
    if (style !== output.style) output.markup += (output.style && '</g>') + (style && `<g${style}>`);
    output.style = style;
    return (output.markup += element);
  }
}
