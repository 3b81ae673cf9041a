import { NodeCircleProgram } from "sigma/rendering";

import type { Kind } from "../nodes";

/** Sigma's circle program, with another measure of the distance from the centre. */
function shapedBy(distance: string) {
  return class extends NodeCircleProgram {
    override getDefinition() {
      return {
        ...super.getDefinition(),
        FRAGMENT_SHADER_SOURCE: `
          precision highp float;
          varying vec4 v_color;
          varying vec2 v_diffVector;
          varying float v_radius;
          uniform float u_correctionRatio;

          void main(void) {
            vec2 p = abs(v_diffVector);
            float cover = clamp((v_radius - ${distance}) / (2.0 * u_correctionRatio), 0.0, 1.0);
            #ifdef PICKING_MODE
            cover = ceil(cover);
            #endif
            gl_FragColor = v_color * cover;
          }`,
      };
    }
  };
}

/** A paper is a circle, a direction a square and a note a diamond, each within its radius. */
export const nodePrograms = {
  Paper: NodeCircleProgram,
  Direction: shapedBy("max(p.x, p.y) * 1.4142"),
  Note: shapedBy("(p.x + p.y)"),
};

/** The same shapes as SVG paths. */
export function shapePath(kind: Kind, x: number, y: number, r: number): string {
  const half = r / Math.SQRT2;
  switch (kind) {
    case "Paper":
      return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
    case "Direction":
      return `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;
    case "Note":
      return `M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;
  }
}
