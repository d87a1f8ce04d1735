import type { ComponentChildren } from "preact";
import { install, isInstalled, isKept } from "../keeping";
import { Button } from "../parts/controls";
import { useStore } from "../store";

/** Says how safe the saved matches are. `children` is a way to export one. */
export function Keeping({ children }: { children?: ComponentChildren }) {
  const installPage = useStore(install);
  if (useStore(isKept)) {
    return (
      <small>
        This browser has agreed to keep your matches until you delete them or clear its data.
      </small>
    );
  }
  return (
    <div class="keeping">
      <p>
        <b>This browser has not promised to keep your matches.</b> Export any that you want to keep.
      </p>
      {!isInstalled() && (
        <small>
          Safari clears a site after about a week without a visit, unless you use Share, then Add to
          Home Screen. The page starts empty there, so import your exports.
        </small>
      )}
      <div class="row">
        {children}
        {installPage && <Button onClick={installPage}>Install this page</Button>}
      </div>
    </div>
  );
}
