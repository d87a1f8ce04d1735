// The second half of a double tap would land on whatever the first half brought up: a card where
// an aim was, or the next player's Stay. So for a moment a shield covers the spot.

/** A little longer than what phones take for a double tap. */
export const SHIELD_MS = 400;
/** Two in a row of these may be meant, so the shield waits until the button has gone. */
const REPEATING = ".key, .repeats";

export function shieldTap({ target, detail, clientX, clientY }: MouseEvent) {
  const button = (target as Element).closest("button, a");
  if (!button || !detail) return; // a key press has no spot
  const shield = document.createElement("div");
  shield.className = "shield";
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });

  // An open sheet is above all else, and the tap may be about to open or close one.
  const cover = () => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const mayRepeat = button.isConnected && button.matches(REPEATING);
    if (!mayRepeat && shield.parentNode !== top) top.append(shield);
  };
  const redraws = new MutationObserver(cover);
  redraws.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
  cover();
  setTimeout(() => {
    redraws.disconnect();
    shield.remove();
  }, SHIELD_MS);
}
