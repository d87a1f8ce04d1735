import { setQuery, useQuery } from "./address";
import { Button, Field, Footer, Select } from "./parts/controls";
import { CopyLink, Figures, Findings, Latest, Result, TYPING } from "./parts/results";
import { useAnswer } from "./python/useAnswer";

const SIXTEEN_GAME = "spaces=16&name=win&count=2&need=2&prize=1&name=lose&count=1&need=1&prize=";
const COLUMNS = ["name", "count", "need", "prize"] as const;
const SETTINGS = ["spaces", "max_scratches", "pays", "cards"];
const PAYS = [
  ["", "The first symbol to reach its need"],
  ["best", "The best prize reached"],
  ["all", "Every prize reached"],
];

type Fields = Record<string, string>;

function save(settings: Fields, symbols: Fields[]) {
  const cells = symbols.flatMap((symbol) => COLUMNS.map((key) => [key, symbol[key] ?? ""]));
  setQuery(new URLSearchParams([...Object.entries(settings).filter(([, text]) => text), ...cells]));
}

export function Scratch() {
  const query = useQuery(SIXTEEN_GAME);
  const settings = Object.fromEntries(SETTINGS.map((key) => [key, query.get(key) ?? ""]));
  const symbols = query
    .getAll("name")
    .map((_, row) => Object.fromEntries(COLUMNS.map((key) => [key, query.getAll(key)[row] ?? ""])));
  const field = (name: string) => ({
    value: settings[name] ?? "",
    onInput: (text: string) => save({ ...settings, [name]: text }, symbols),
  });
  const odds = useAnswer("scratch", { ...settings, symbols }, TYPING);

  return (
    <main class="page split">
      <div class="stack">
        <div>
          <h1>Scratch card</h1>
          <p class="lead">
            It starts as the 16 Game: find both winning spaces before the one that loses.
          </p>
        </div>
        <section class="panel stack">
          <div class="symbols">
            <div aria-hidden="true">
              <span>Symbol</span>
              <span>Count</span>
              <span>Need</span>
              <span>Prize</span>
            </div>
            {symbols.map((symbol, row) => (
              <div key={row}>
                {COLUMNS.map((key) => (
                  <input
                    key={key}
                    aria-label={`Symbol ${row + 1} ${key}`}
                    inputMode={key === "count" || key === "need" ? "numeric" : "text"}
                    autocomplete="off"
                    value={symbol[key]}
                    onInput={({ currentTarget: { value } }) =>
                      save(settings, symbols.with(row, { ...symbol, [key]: value }))
                    }
                  />
                ))}
                <Button
                  class="plain"
                  icon="close"
                  label={`Remove symbol ${row + 1}`}
                  isOff={symbols.length === 1}
                  onClick={() => save(settings, symbols.toSpliced(row, 1))}
                />
              </div>
            ))}
          </div>
          <small>
            Count is how many spaces show it, and need is how many must be found. For a ladder,
            leave the need empty, give a prize such as 3=5,4=20, and choose below which prize is
            paid.
          </small>
          <div class="row">
            <Button icon="add" onClick={() => save(settings, [...symbols, {}])}>
              Add a symbol
            </Button>
            <CopyLink />
          </div>
        </section>
        <section class="panel stack">
          <div class="fields">
            <Field label="Spaces" placeholder="no blanks" isWhole {...field("spaces")} />
            <Field
              label="Scratches allowed"
              placeholder="all"
              isWhole
              {...field("max_scratches")}
            />
          </div>
          <Select label="Which prize is paid" options={PAYS} {...field("pays")} />
          <Field
            label="Cards printed"
            hint="For the cost of a whole run"
            isWhole
            {...field("cards")}
          />
        </section>
      </div>
      <div class="answers">
        <div class="headline">
          <Result answer={odds} doing="Counting">
            {(report) => <Figures {...report} />}
          </Result>
        </div>
        <Latest answer={odds}>{(report) => <Findings {...report} />}</Latest>
        <Footer />
      </div>
    </main>
  );
}
