import { useState } from "preact/hooks";
import { Button } from "./controls";

/** For one tap that takes away much work, which Undo and the browser's Back both bring back. */
export function useUndo<T>(now: T, save: (value: T, isStep: boolean) => void) {
  const [last, setLast] = useState<{ before: T; after: string; news: string }>();
  const replace = (next: T, news: string) => {
    save(next, true);
    setLast({ before: now, after: JSON.stringify(next), news });
  };
  const notice = last?.after === JSON.stringify(now) && (
    <div class="outcome" role="status">
      <p>{last.news}</p>
      <Button icon="undo" onClick={() => save(last.before, true)}>
        Undo
      </Button>
    </div>
  );
  return [replace, notice] as const;
}
