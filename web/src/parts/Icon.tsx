const PATHS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3",
  history: "M12 7v5l3 2m6-2a9 9 0 1 1-18 0 9 9 0 0 1 18 0",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  write: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3M13 20h7",
  export: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  down: "m6 9 6 6 6-6",
  add: "M12 5v14M5 12h14",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zm5 11v5m-4 0h8M7 6H4v2a3 3 0 0 0 3 3m10-5h3v2a3 3 0 0 1-3 3",
  "second-chance": "M12 20S4 15 4 9.5a4 4 0 0 1 8-1.5 4 4 0 0 1 8 1.5C20 15 12 20 12 20z",
  freeze: "M12 3v18M4.2 7.5l15.6 9m0-9-15.6 9M9.5 4 12 6l2.5-2m-5 16 2.5-2 2.5 2",
  "flip-three": "M4 9h9v12H4zm4-3h8.5v12M12 3h8v12",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
