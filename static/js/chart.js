// Draws each <figure data-chart> as stacked bars, again when its data, width or colours change.

const plots = new WeakMap();

function writer({ money }, options) {
  const currency = { style: "currency", currency: "USD", maximumFractionDigits: 4 };
  const format = new Intl.NumberFormat("en-US", money ? currency : options);
  return (value) => format.format(money ? value / 1e6 : value);
}

// Each series is drawn as the sum of itself and those below it, the tallest first.
function stacked({ labels, series }) {
  let tops = labels.map(() => 0);
  const layers = series.map(({ values }) => {
    tops = tops.map((top, bar) => top + values[bar]);
    return tops.map((top, bar) => (values[bar] ? top : null));
  });
  return layers.reverse();
}

function axes(chart, area) {
  const { color, outlineColor, fontFamily } = getComputedStyle(area);
  const shared = { stroke: color, font: `11px ${fontFamily}`, ticks: { show: false } };
  const every = Math.ceil(chart.ticks.length / (area.clientWidth / 90));
  const short = writer(chart, { notation: "compact" });
  return [
    {
      ...shared,
      size: 22,
      grid: { show: false },
      splits: () => [...chart.ticks.keys()].filter((bar) => bar % every === 0),
      values: (_, bars) => bars.map((bar) => chart.ticks[bar]),
    },
    {
      ...shared,
      size: chart.money ? 58 : 38,
      space: 28,
      incrs: Array.from({ length: 14 }, (_, n) => [1, 2, 5].map((m) => m * 10 ** n)).flat(),
      grid: { stroke: outlineColor, width: 1 },
      values: (_, amounts) => amounts.map(short),
    },
  ];
}

function showTip(chart, tip, { cursor: { idx: bar, left }, width }) {
  tip.hidden = bar == null;
  if (tip.hidden) return;
  const lines = chart.series.map(({ label, values }) => `${label}: ${writer(chart)(values[bar])}`);
  tip.textContent = [chart.labels[bar], ...lines].join("\n");
  tip.style.left = `${left > width / 2 ? left - tip.offsetWidth - 12 : left + 12}px`;
}

function draw(figure) {
  const area = figure.querySelector(".plot");
  const colours = [...figure.querySelectorAll(".swatch")].map((s) => getComputedStyle(s).color);
  const look = [figure.dataset.chart, area.clientWidth, ...colours].join();
  if (plots.get(area)?.look === look) return;
  plots.get(area)?.plot.destroy();

  const chart = JSON.parse(figure.dataset.chart);
  const tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true });
  const paths = uPlot.paths.bars({ size: [0.78, 48] });
  const bars = colours.reverse().map((fill) => ({ fill, paths, width: 0, points: { show: false } }));
  const options = {
    width: area.clientWidth,
    height: area.clientHeight,
    padding: [8, 8, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    scales: {
      x: { time: false, range: [-0.5, chart.labels.length - 0.5] },
      y: { range: (_, __, most) => [0, Math.max(most, chart.money ? 10_000 : 4) * 1.05] },
    },
    axes: axes(chart, area),
    series: [{}, ...bars],
    hooks: { setCursor: [(plot) => showTip(chart, tip, plot)] },
  };
  const plot = new uPlot(options, [[...chart.labels.keys()], ...stacked(chart)], area);
  plot.over.append(tip);
  plots.set(area, { plot, look });
}

const drawAll = () => document.querySelectorAll("[data-chart]").forEach(draw);

new ResizeObserver(drawAll).observe(document.body);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
document.addEventListener("htmx:after:swap", drawAll);
