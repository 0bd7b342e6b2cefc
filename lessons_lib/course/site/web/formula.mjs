// A formula as HTML for the eye and MathML for screen readers, in the build and in the page.

export function formulaHtml(katex, source, displayMode, options) {
  const html = katex.renderToString(source, { displayMode, strict: false, ...options });
  // A formula wider than a phone scrolls, and what scrolls must be within the keyboard's reach.
  return displayMode ? `<span class="formula" tabindex="0">${html}</span>` : html;
}
