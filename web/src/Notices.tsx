import { loading } from "./python/runtime";
import { isSaving } from "./storage";
import { useStore } from "./store";
import { update } from "./updates";

/** What concerns the whole page: loading, failing, saving and updating. */
export function Notices({ fault }: { fault?: Error }) {
  const { fetched, isStarting, isReady, failure } = useStore(loading);
  const switchVersion = useStore(update);
  const problem = failure ? `The solver did not load: ${failure}.` : fault && `${fault}`;
  return (
    <>
      {problem ? (
        <div class="notice bad" role="alert">
          <span>{problem}</span>
          <button type="button" onClick={switchVersion ?? (() => location.reload())}>
            Try again
          </button>
        </div>
      ) : (
        !isReady &&
        (fetched < 1 || isStarting) && (
          <label class="notice loading">
            {fetched < 1 ? "Fetching the solver" : "Starting the solver"}
            <progress value={0.9 * fetched} />
          </label>
        )
      )}
      {!useStore(isSaving) && (
        <div class="notice bad" role="alert">
          This browser's storage is full or off. Export the match before you close the tab.
        </div>
      )}
      {switchVersion && (
        <div class="notice" role="status">
          <span>A new version is ready.</span>
          <button type="button" onClick={switchVersion}>
            Update
          </button>
        </div>
      )}
    </>
  );
}
