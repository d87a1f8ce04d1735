/** Shorter names always fit, and may well be part of another word. */
const LONG = 9;

/** Text in which each long name can be cut short, so that the rest of the sentence still shows. */
export function Named({ text, names = [] }: { text: string; names?: string[] }) {
  const [name] = names
    .filter((each) => each.length >= LONG && text.includes(each))
    .sort((one, other) => other.length - one.length);
  if (!name) return <>{text}</>;
  const start = text.indexOf(name);
  return (
    <>
      <Named text={text.slice(0, start)} names={names} />
      <bdi class="name">{name}</bdi>
      <Named text={text.slice(start + name.length)} names={names} />
    </>
  );
}
