import { Button, Check, Field, Problem } from "../parts/controls";
import { Sheet } from "../parts/Sheet";
import type { Quick } from "../python/questions";

export const NO_TOTALS = { total: "", goal: "200", rivals: [{ total: "", isOut: false }] };

type Props = {
  input: Quick;
  problem?: string;
  edit(change: Partial<Quick>): void;
  onClear(): void;
  onClose(): void;
};

export function QuickTotals({ input, problem, edit, onClear, onClose }: Props) {
  const { rivals } = input;
  const editRival = (place: number, change: object) =>
    edit({
      rivals: rivals.map((rival, each) => (each === place ? { ...rival, ...change } : rival)),
    });
  return (
    <Sheet title="Totals" onClose={onClose}>
      <div class="fields">
        <Field
          label="Your total"
          value={input.total}
          onInput={(total) => edit({ total })}
          isWhole
        />
        <Field label="Goal" value={input.goal} onInput={(goal) => edit({ goal })} isWhole />
      </div>
      {rivals.map(({ total, isOut }, place) => (
        <div key={place} class="fields ends">
          <Field
            label={`Rival ${place + 1}'s total`}
            value={total}
            onInput={(total) => editRival(place, { total })}
            isWhole
          />
          <Check
            label="Stayed or bust"
            isOn={isOut}
            onChange={(isOut) => editRival(place, { isOut })}
          />
        </div>
      ))}
      <small>Totals are from earlier rounds. For a rival who has stayed, add their hand.</small>
      <div class="row">
        <Button icon="add" onClick={() => edit({ rivals: [...rivals, ...NO_TOTALS.rivals] })}>
          Add a rival
        </Button>
        <Button onClick={onClear}>Clear the totals</Button>
      </div>
      <div class="foot">
        <Problem text={problem} />
        <Button class="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Sheet>
  );
}
