/** The text, cut short with an ellipsis if it is wider than `room` in the pen's font. */
export function fitted(pen: CanvasRenderingContext2D, text: string, room: number): string {
  const { width } = pen.measureText(text);
  if (width <= room) return text;
  const kept = [...text].slice(0, Math.floor((text.length * room) / width));
  while (kept.length > 0 && pen.measureText(`${kept.join('')}…`).width > room) kept.pop();
  return `${kept.join('')}…`;
}
