import { Button, Check, Field, Problem } from "../parts/controls";
import { Sheet } from "../parts/Sheet";
import type { Totals } from "../python/questions";
import { NO_RIVAL } from "./useQuick";

type Props = {
  input: Totals;
  problem?: string;
  edit(change: Partial<Totals>): void;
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
        <Button icon="add" onClick={() => edit({ rivals: [...rivals, NO_RIVAL] })}>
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
