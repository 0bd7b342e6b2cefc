// Two ways to put shares of the axes on the page: flat, and as a cube that turns.
// Each draws its axes, and returns `place` (shares to pixels) and `shift` (pixels to shares).

import { svg } from "./dom.js";

export function flatAxes(layer, { axes: [x, y], aspect }, width, height, em) {
  const digits = Math.max(1, ...y.ticks.map(([, text]) => text.length));
  const margin = em * (2.2 + 0.52 * digits);
  const across = width - margin - em * Math.max(1, 0.3 * (x.ticks.at(-1)?.[1].length ?? 0));
  let [w, h] = [across, height - 3.4 * em];
  if (aspect) [w, h] = [Math.min(w, h * aspect), Math.min(h, w / aspect)];
  const left = margin + (across - w) / 2;
  const top = 0.5 * em;
  const [right, bottom] = [left + w, top + h];
  const rule = (name, d) => svg("path", { class: name, d }, layer);
  const gridline = ({ gridlines, zero }, share, d) =>
    gridlines && rule(Math.abs(share - zero) < 1e-6 ? "lsl-zero" : "lsl-gridline", d);
  const longest = Math.max(0, ...x.ticks.map(([, text]) => text.length));
  const every = Math.ceil((x.ticks.length * (0.55 * longest + 0.4) * em) / w);
  for (const [i, [share, text]] of x.ticks.entries()) {
    const at = left + share * w;
    gridline(x, share, `M${at} ${top}v${h}`);
    if (i % every) continue; // a narrow panel has no room for all the numbers
    svg("text", { x: at, y: bottom + 1.15 * em, class: "lsl-tick" }, layer, text);
  }
  for (const [share, text] of y.ticks) {
    const at = bottom - share * h;
    gridline(y, share, `M${left} ${at}h${w}`);
    const position = { x: left - 0.4 * em, y: at + 0.3 * em, style: "text-anchor: end" };
    svg("text", { ...position, class: "lsl-tick" }, layer, text);
  }
  rule("lsl-spine", `M${left} ${top}V${bottom}H${right}`);
  svg("text", { x: left + w / 2, y: bottom + 2.5 * em }, layer, x.label);
  const turned = y.label.length > 2 ? "rotate(-90)" : "";
  const transform = `translate(${left - margin + em} ${top + h / 2}) ${turned}`;
  svg("text", { transform }, layer, y.label);
  return {
    box: { x: left, y: top, width: w, height: h },
    place: (p, i = 0) => [left + p[i] * w, bottom - p[i + 1] * h],
    shift: (dx, dy) => [dx / w, -dy / h],
  };
}

export function cubeAxes(layer, { axes, bare }, width, height, em, [azimuth, elevation]) {
  const [sinA, cosA] = [Math.sin, Math.cos].map((f) => f((azimuth * Math.PI) / 180));
  const [sinE, cosE] = [Math.sin, Math.cos].map((f) => f((elevation * Math.PI) / 180));
  const inCube = Math.min((width - 8 * em) / 1.42, (height - 2 * em) / 1.55);
  const scale = bare ? Math.min(width / 2, height) : inCube;
  const place = (p, i = 0) => {
    const [x, y, z] = [p[i] - 0.5, p[i + 1] - 0.5, p[i + 2] - 0.5];
    const up = z * cosE - (x * cosA + y * sinA) * sinE;
    return [width / 2 + scale * (y * cosA - x * sinA), height / 2 - 0.8 * em - scale * up];
  };
  const rule = (name, ...corners) =>
    svg("path", { class: name, d: `M${corners.map((p) => place(p)).join("L")}` }, layer);
  const [nearX, nearY] = [+(cosA > 0), +(sinA > 0)];
  const [farX, farY] = [1 - nearX, 1 - nearY];
  const [leftX, leftY] = [+(sinA > 0), +(cosA < 0)];
  // For each axis: the edge that carries its ticks, and a tick's line over the far walls.
  const edges = [(t) => [t, nearY, 0], (t) => [nearX, t, 0], (t) => [leftX, leftY, t]];
  const walls = [
    (t) => [edges[0](t), [t, farY, 0], [t, farY, 1]],
    (t) => [edges[1](t), [farX, t, 0], [farX, t, 1]],
    (t) => [[nearX, farY, t], [farX, farY, t], [farX, nearY, t]],
  ];
  const outwards = [[(nearY - farY) * cosA, Math.abs(sinA)], [(farX - nearX) * sinA, Math.abs(cosA)], [-1, 0]];
  (bare ? [] : axes).forEach(({ label, ticks }, k) => {
    const [dx, dy] = outwards[k];
    const write = (share, distance, attributes, text) => {
      const [x, y] = place(edges[k](share));
      const at = `translate(${x + dx * distance} ${y + dy * distance * 0.8 + 0.3 * em})`;
      const turned = k === 2 && text === label && label.length > 2 ? "rotate(-90)" : "";
      const anchor = turned || Math.abs(dx) < 0.3 ? "middle" : dx < 0 ? "end" : "start";
      const style = `text-anchor: ${anchor}`;
      svg("text", { ...attributes, style, transform: `${at} ${turned}` }, layer, text);
    };
    const [from, to] = [place(edges[k](0)), place(edges[k](1))];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const every = Math.ceil((ticks.length * (k === 2 ? 1.4 : 2.6) * em) / length);
    ticks.forEach(([share, text], i) => {
      rule("lsl-gridline", ...walls[k](share));
      const inCorner = k === 2 && share * length < em; // where the floor's numbers begin
      if (i % every === 0 && !inCorner) write(share, 0.9 * em, { class: "lsl-tick" }, text);
    });
    for (const end of [0, 1]) rule("lsl-gridline", ...walls[k](end));
    rule("lsl-spine", edges[k](0), edges[k](1));
    const digits = Math.max(0, ...ticks.map(([, text]) => text.length));
    write(0.5, em * (k === 2 ? 1.7 + 0.5 * digits : 2.4 + 0.25 * digits), {}, label);
  });
  return {
    box: { x: 0, y: 0, width, height },
    place,
    shift: (dx, dy) => [(-dx * sinA) / scale, (dx * cosA) / scale, -dy / (scale * cosE)],
  };
}
