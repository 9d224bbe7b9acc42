// Line graphs, in the theme's colours.

import { useLayoutEffect, useRef } from "../../vendor/preact-hooks.js";
import uPlot from "../../vendor/uplot.js";
import { number } from "../format.js";
import { html } from "../html.js";
import { colour, useTheme } from "../theme.js";

const COLOURS = [
  "--green",
  "--blue",
  "--red",
  "--orange",
  "--purple",
  "--teal",
  "--pink",
  "--olive",
  "--slate",
  "--brown",
];
const DASHES = [[], [8, 4], [2, 3], [10, 3, 2, 3], [4, 4]];

/** The colour of the line, or of the player, with this number. */
export const lineColour = (at) => `var(${COLOURS[at % COLOURS.length]})`;

const rangeWithZero = (_, low, high) => uPlot.rangeNum(Math.min(low, 0), Math.max(high, 0), 0.1, true);

function drawMarks(plot, marks) {
  const { ctx, bbox } = plot;
  const scale = devicePixelRatio;
  ctx.save();
  ctx.font = `${12 * scale}px system-ui, sans-serif`;
  ctx.textBaseline = "top";
  [{ y: 0, solid: true }, ...marks].forEach(({ x, y, label, solid, falling }, at) => {
    const [left, top] = [
      x == null ? bbox.left : plot.valToPos(x, "x", true),
      y == null ? bbox.top : plot.valToPos(y, "y", true),
    ];
    if (
      left < bbox.left ||
      left > bbox.left + bbox.width + 1 ||
      top < bbox.top ||
      top > bbox.top + bbox.height + 1
    )
      return;
    ctx.strokeStyle = ctx.fillStyle = colour(solid ? "--line-strong" : "--muted");
    ctx.lineWidth = scale;
    ctx.setLineDash(solid ? [] : [4 * scale, 4 * scale]);
    ctx.beginPath();
    if (x != null && y != null) {
      ctx.fillStyle = colour("--text");
      ctx.arc(left, top, 4.5 * scale, 0, 2 * Math.PI);
      ctx.fill();
    } else {
      ctx.moveTo(left, top);
      ctx.lineTo(x == null ? left + bbox.width : left, y == null ? top + bbox.height : top);
      ctx.stroke();
    }
    const flipped = left > bbox.left + 0.7 * bbox.width;
    ctx.textAlign = flipped ? "right" : "left";
    if (!label) return;
    const besideLine = x != null && flipped !== Boolean(falling);
    const below = top < bbox.top + 16 * scale || (!besideLine && top < bbox.top + bbox.height - 20 * scale);
    const place = [
      left + (flipped ? -8 : 8) * scale,
      top + (y == null ? 16 * at - 14 : below ? 5 : -17) * scale,
    ];
    // A halo keeps the label readable where a line runs through it.
    ctx.setLineDash([]);
    Object.assign(ctx, { strokeStyle: colour("--panel"), lineWidth: 5 * scale, lineJoin: "round" });
    ctx.strokeText(label, ...place);
    ctx.fillText(label, ...place);
  });
  ctx.restore();
}

/**
 * Each of `lines` is {label, values, colour, low, high}: `colour` names a variable, and `low` and `high` make a band.
 * `pattern` numbers its dashes, for a line that must keep them as others come and go.
 * Each of `marks` is {x, label}, {y, label} or a point {x, y, label}. Zero is always marked. Clicking a line's name hides it.
 * `withZero` keeps zero in sight. A point on a line that is `falling` says so, to keep its label off the line.
 */
export function Plot({
  label,
  x,
  lines,
  marks = [],
  xLabel,
  yLabel,
  showX = number,
  showY = (y) => number(y, 2, { least: 0 }),
  height = 300,
  withZero,
  onPick,
}) {
  const box = useRef(null);
  const hidden = useRef(new Set());
  const pick = useRef(null);
  const [theme] = useTheme();
  pick.current = onPick;
  useLayoutEffect(() => {
    const [series, data, bands] = [
      [{ label: xLabel, value: (_, value) => (value == null ? "" : showX(value)) }],
      [x],
      [],
    ];
    lines.forEach((line, at) => {
      const stroke = colour(line.colour ?? COLOURS[at % COLOURS.length]);
      const shared = { show: !hidden.current.has(line.label), points: { show: x.length === 1 } };
      const dash = DASHES[(line.pattern ?? at) % DASHES.length].map((length) => length * devicePixelRatio);
      series.push({
        ...shared,
        label: line.label,
        stroke,
        dash,
        width: 2,
        pxAlign: 0,
        value: (_, value) => (value == null ? "" : showY(value)),
      });
      data.push(line.values);
      if (!line.low) return;
      series.push(
        ...Array(2).fill({
          ...shared,
          label: line.label,
          class: "band-edge",
          stroke: "transparent",
          width: 0.1,
        }),
      );
      data.push(line.high, line.low);
      bands.push({ series: [series.length - 2, series.length - 1], fill: `${stroke}26` });
    });
    const axis = (title, show) => ({
      label: title,
      stroke: colour("--muted"),
      font: "12px system-ui, sans-serif",
      labelFont: "12px system-ui, sans-serif",
      labelSize: 20,
      grid: { stroke: colour("--line"), width: 1 },
      ticks: { show: false },
      values: (_, splits) => splits.map((split) => show(split)),
    });
    const widest = (_, values) => 16 + 7 * Math.max(2, ...(values ?? []).map((text) => text.length));
    function toggle(plot, at, { show }) {
      if (show === undefined || at === null || plot.series[at].class === "band-edge") return;
      hidden.current[show ? "delete" : "add"](plot.series[at].label);
      for (const [other, each] of plot.series.entries()) {
        if (each.class === "band-edge" && each.label === plot.series[at].label)
          plot.setSeries(other, { show });
      }
    }
    const options = {
      width: box.current.clientWidth,
      height,
      series,
      bands,
      padding: [10, 20, 0, 0],
      scales: { x: { time: false }, y: withZero ? { range: rangeWithZero } : {} },
      axes: [
        { ...axis(xLabel, showX), size: 30, space: 70 },
        { ...axis(yLabel, showY), size: widest },
      ],
      cursor: { y: false, drag: { x: false }, points: { show: !bands.length } },
      legend: { markers: { dash: (plot, at) => (plot.series[at].dash?.length ? "dashed" : "solid") } },
      hooks: { draw: [(plot) => drawMarks(plot, marks)], setSeries: [toggle] },
    };
    if (!bands.length) delete options.cursor.points;
    const plot = new uPlot(options, data, box.current);
    plot.over.addEventListener("click", () => plot.cursor.idx != null && pick.current?.(plot.cursor.idx));
    const sizing = new ResizeObserver(() =>
      requestAnimationFrame(
        () => box.current?.clientWidth && plot.setSize({ width: box.current.clientWidth, height }),
      ),
    );
    sizing.observe(box.current);
    return () => {
      sizing.disconnect();
      plot.destroy();
    };
  }, [JSON.stringify([x, lines, marks, xLabel, yLabel, height]), theme]);
  return html`<div class="plot" role="figure" aria-label=${label} ref=${box} style=${{ minHeight: `${height + 28}px` }} />`;
}
