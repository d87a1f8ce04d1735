import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

type ButtonProps = {
  onClick(): void;
  children?: ComponentChildren;
  class?: string;
  icon?: IconName;
  label?: string;
  /** Unlike `disabled`, this leaves the keyboard's focus where it is. */
  isOff?: boolean;
};

export function Button({ onClick, children, icon, label, isOff, class: look }: ButtonProps) {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      title={children ? undefined : label}
      aria-disabled={isOff}
      onClick={() => isOff || onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

type FieldProps = {
  label: string;
  value: string;
  onInput(value: string): void;
  hint?: string;
  placeholder?: string;
  isWhole?: boolean;
  lines?: number;
};

const [MOST_LINES, LINE_LENGTH] = [9, 36];
const linesIn = (text: string) =>
  text.split("\n").reduce((sum, line) => sum + 1 + Math.floor(line.length / LINE_LENGTH), 0);

export function Field({ label, value, onInput, hint, placeholder, isWhole, lines }: FieldProps) {
  const id = useId();
  const shared = {
    id,
    value,
    placeholder,
    autocomplete: "off",
    spellcheck: false,
    "aria-describedby": hint && `${id}-hint`,
    onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {lines ? (
        <textarea {...shared} rows={Math.max(lines, Math.min(linesIn(value), MOST_LINES))} />
      ) : (
        <input {...shared} inputMode={isWhole ? "numeric" : "text"} />
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type SelectProps = Pick<FieldProps, "label" | "value" | "onInput"> & { options: string[][] };

export function Select({ label, value, onInput, options }: SelectProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onInput(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

type CheckProps = { label: string; isOn: boolean; onChange(isOn: boolean): void };

export function Check({ label, isOn, onChange }: CheckProps) {
  return (
    <label class="check">
      <input type="checkbox" checked={isOn} onChange={() => onChange(!isOn)} />
      <span>{label}</span>
    </label>
  );
}

const MAX_FILE_BYTES = 2 ** 20;

export async function textOf(file: File) {
  if (file.size > MAX_FILE_BYTES) throw new Error("it is larger than 1 MiB");
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text; save it as UTF-8 (in a spreadsheet, CSV UTF-8)");
  }
}

type OpenProps = { label: string; onFile(file: File): Promise<void>; onError(why: string): void };

export function OpenFile({ label, onFile, onError }: OpenProps) {
  const open = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    if (!file) return;
    onError("");
    onFile(file)
      .catch((error: Error) => onError(`${file.name}: ${error.message}`))
      .finally(() => {
        input.value = ""; // or the same file could not be chosen again
      });
  };
  return (
    <label class="button">
      {label}
      <input type="file" class="unseen" onChange={open} />
    </label>
  );
}

/** `seeksView` is for the answer to a tap, which may appear below the edge of the screen. */
export function Problem({ text, seeksView }: { text?: string | null; seeksView?: boolean }) {
  const box = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (text && seeksView) box.current?.scrollIntoView({ block: "nearest" });
  }, [text, seeksView]);
  return text ? (
    <p class="problem" role="alert" ref={box}>
      {text}
    </p>
  ) : null;
}

type FoldProps = { title: string; isFilled: boolean; children: ComponentChildren };

/** Opens by itself when it has something to show, and closes only by hand. */
export function Fold({ title, isFilled, children }: FoldProps) {
  const [isOpen, setOpen] = useState(isFilled);
  useLayoutEffect(() => setOpen((was) => was || isFilled), [isFilled]);
  return (
    <details class="panel" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function Footer() {
  return (
    <p class="footer">
      Unofficial: pushluck has no tie to the makers of Flip 7. Everything is worked out on this
      device, and nothing is sent anywhere. <a href="licenses.txt">Licences</a>
    </p>
  );
}
