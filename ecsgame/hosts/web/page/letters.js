// Letters in the browser's own fonts, for hosts/web/letters.py.

const MEASURING_SIZE = 100;

function pen(pixels, width = 1, height = 1) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  return Object.assign(context, { font: `${pixels}px sans-serif`, fillStyle: "white", strokeStyle: "white" });
}

// As a share of the text's size.
export const measureLetter = (letter) => pen(MEASURING_SIZE).measureText(letter).width / MEASURING_SIZE;

export function drawLetter(letter, pixels, stroke, width, height, x, y) {
  const context = Object.assign(pen(pixels, width, height), { lineWidth: stroke, lineJoin: "round" });
  context.fillText(letter, x, y);
  if (stroke) context.strokeText(letter, x, y);
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
}
