import { useEffect, useErrorBoundary } from "preact/hooks";
import { address, linkTo } from "./address";
import { Deck } from "./Deck";
import { CurrentMatch } from "./flip7/Match";
import { Quick } from "./flip7/Quick";
import { Setup } from "./flip7/Setup";
import { Notices } from "./Notices";
import { Scratch } from "./Scratch";
import { useStore } from "./store";

const TABS = [
  { title: "Flip 7", views: { flip7: CurrentMatch, new: Setup } },
  { title: "Quick", views: { quick: Quick } },
  { title: "Deck", views: { deck: Deck } },
  { title: "Scratch card", views: { scratch: Scratch } },
] as const;

export function App() {
  const { view } = useStore(address);
  const tab = TABS.find(({ views }) => Object.hasOwn(views, view)) ?? TABS[0];
  const View = Object.entries(tab.views).find(([name]) => name === view)?.[1] ?? CurrentMatch;
  const [fault] = useErrorBoundary();
  useEffect(() => {
    document.title = `${tab.title} · pushluck`;
  }, [tab]);
  return (
    <>
      <header class="top">
        <div class="bar">
          <span class="brand">
            <img src="icon.svg" alt="" width="32" height="32" />
            <span>pushluck</span>
          </span>
          <nav aria-label="Views">
            {TABS.map((each) => (
              <a
                key={each.title}
                href={linkTo(Object.keys(each.views)[0] ?? "")}
                aria-current={each === tab && "page"}
              >
                {each.title}
              </a>
            ))}
          </nav>
        </div>
        <Notices fault={fault} />
      </header>
      {!fault && <View />}
    </>
  );
}
