import type { Chance } from "../python/questions";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, FOOT, LINE] = [360, 150, 34, 278, 10, 22, 13];

type Props = { names: string[]; points: (Chance | null)[][]; isOver: boolean };

/** A line for each player, named at its end. `points` has the start of each round, and then now. */
export function Chart({ names, points, isOver }: Props) {
  const floor = Math.max(HEIGHT, LINE * names.length + TOP + FOOT) - FOOT;
  const last = points.length - 1;
  const top = points.flat().some((chance) => chance && chance.value > 0.6) ? 1 : 0.6;
  const x = (step: number) => LEFT + ((RIGHT - LEFT) * step) / Math.max(last, 1);
  const y = (chance: number) => floor - ((floor - TOP) * chance) / top;
  const lines = names
    .map((name, seat) => ({ name, seat, ys: points.map((point) => y(point[seat]?.value ?? 0)) }))
    .sort((one, other) => (one.ys[last] ?? 0) - (other.ys[last] ?? 0));
  // Each name sits as near to its line as the others leave room for.
  let above = TOP - LINE;
  const labels = lines.map(({ ys }, rank) => {
    above = Math.min(
      Math.max(ys[last] ?? 0, above + LINE),
      floor - LINE * (lines.length - 1 - rank),
    );
    return above;
  });
  const every = Math.ceil(last / 8);
  const story = names.map(
    (name, seat) => `${name}: ${points.map((at) => at[seat]?.text ?? "not yet in").join(", ")}`,
  );

  return (
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${floor + FOOT}`}
      style={{ "--lines": names.length + 3 }}
      role="img"
      aria-label={`Chances to win at the start of each round, and now. ${story.join(". ")}`}
    >
      {[0, top / 2, top].map((chance) => (
        <g key={chance}>
          <path class="rule" d={`M${LEFT} ${y(chance)}H${RIGHT}`} />
          <text x={LEFT - 5} y={y(chance)} text-anchor="end">
            {100 * chance}%
          </text>
        </g>
      ))}
      {points.map((_, step) => (
        <text key={step} x={x(step)} y={floor + 14} text-anchor="middle">
          {step === last
            ? isOver
              ? "end"
              : "now"
            : step % every === 0 && last - step >= every && `R${step + 1}`}
        </text>
      ))}
      {lines.map(({ name, seat, ys }, rank) => (
        <g key={seat} class={`line seat-${seat % 8}`}>
          <polyline
            points={ys
              .flatMap((at, step) => (points[step]?.[seat] ? `${x(step)},${at}` : []))
              .join(" ")}
          />
          <path d={`M${RIGHT} ${ys[last]}L${RIGHT + 12} ${labels[rank]}`} />
          <circle cx={RIGHT} cy={ys[last]} r="3" />
          <text x={RIGHT + 15} y={labels[rank]}>
            {[...name].length > 10 ? `${[...name].slice(0, 9).join("")}…` : name}
          </text>
        </g>
      ))}
    </svg>
  );
}
