import { useState } from "preact/hooks";
import { setQuery, useQuery } from "./address";
import { Button, Field, Footer, Problem, Select } from "./parts/controls";
import { OpenList } from "./parts/OpenList";
import { CopyLink, Figures, Findings, Latest, Result, TYPING } from "./parts/results";
import { useUndo } from "./parts/useUndo";
import { useAnswer } from "./python/useAnswer";
import { solver } from "./python/workers";

const SIXTEEN_GAME = "spaces=16&name=win&count=2&need=2&prize=1&name=lose&count=1&need=1&prize=";
const COLUMNS = ["name", "count", "need", "prize"] as const;
const SETTINGS = ["spaces", "max_scratches", "pays", "cards"];
const PAYS = [
  ["", "The first symbol to reach its need"],
  ["best", "The best prize reached"],
  ["all", "Every prize reached"],
];

type Fields = Record<string, string>;

function queryOf(settings: Fields, symbols: Fields[]) {
  const cells = symbols.flatMap((symbol) => COLUMNS.map((key) => [key, symbol[key] ?? ""]));
  return `${new URLSearchParams([...Object.entries(settings).filter(([, text]) => text), ...cells])}`;
}

/** The longest text in each column of numbers, so that its boxes cut off no digit. */
function widths(symbols: Fields[]) {
  const longest = (key: string) => Math.max(0, ...symbols.map((each) => each[key]?.length ?? 0));
  return Object.fromEntries(
    COLUMNS.slice(1).map((key) => [`--${key}`, Math.min(longest(key), 10)]),
  );
}

export function Scratch() {
  const query = useQuery(SIXTEEN_GAME);
  const settings = Object.fromEntries(SETTINGS.map((key) => [key, query.get(key) ?? ""]));
  const symbols = query
    .getAll("name")
    .map((_, row) => Object.fromEntries(COLUMNS.map((key) => [key, query.getAll(key)[row] ?? ""])));
  const [problem, setProblem] = useState("");
  const show = (text: string, isStep = false) => {
    setProblem("");
    setQuery(new URLSearchParams(text), isStep);
  };
  const save = (settings: Fields, symbols: Fields[]) => show(queryOf(settings, symbols));
  const [replace, undo] = useUndo(`${query}`, show);
  const remove = (row: number) =>
    replace(queryOf(settings, symbols.toSpliced(row, 1)), `Symbol ${row + 1} was removed.`);
  const open = async (text: string) => {
    const { symbols, note } = await solver.ask("symbol_rows", { text });
    replace(queryOf({}, symbols), `Your earlier card was replaced. ${note}`);
  };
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
          <div class="symbols" style={widths(symbols)}>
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
                  onClick={() => remove(row)}
                />
              </div>
            ))}
          </div>
          {undo}
          <small>
            Count is how many spaces show it, and need is how many must be found. For a ladder,
            leave the need empty, give a prize such as 3=5,4=20, and choose below which prize is
            paid.
          </small>
          <div class="row">
            <Button icon="add" onClick={() => save(settings, [...symbols, {}])}>
              Add a symbol
            </Button>
            <OpenList
              of="symbols"
              onStart={() => odds.isWorking && odds.cancel()}
              onText={open}
              onError={setProblem}
            />
            <CopyLink />
          </div>
          <Problem text={problem} seeksView />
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
