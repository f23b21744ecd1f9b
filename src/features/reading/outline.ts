/** A section is current once its heading is this close to the viewport top. It exceeds the headings' scroll margin. */
const CURRENT_SECTION_OFFSET_PX = 120;

export function highlightCurrentSection(): void {
  const sections = [...document.querySelectorAll<HTMLAnchorElement>(".outline a")].map((link) => {
    const heading = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    return { link, top: heading?.getBoundingClientRect().top ?? Infinity };
  });
  let current = sections.findLast(({ top }) => top <= CURRENT_SECTION_OFFSET_PX);
  // The last headings never reach that offset. At the page's end, use the URL fragment's section, or else the last.
  if (scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1)
    current = sections.find(({ link, top }) => link.hash === location.hash && top >= 0) ?? sections.at(-1);
  for (const { link } of sections) link.ariaCurrent = link === current?.link ? "location" : null;
}
