// Tells a browser that cannot run the modules so. It is a script of its own, in syntax that any
// browser parses, and imports nothing. scripts/bundle.js compiles for the first to pass this test.

function canPlay() {
  return (
    "adoptedStyleSheets" in document &&
    "CSSLayerBlockRule" in window &&
    "HTMLDialogElement" in window &&
    "structuredClone" in window &&
    "AbortSignal" in window &&
    typeof AbortSignal.timeout === "function"
  );
}

/** @param {string} language @param {string} text */
function paragraph(language, text) {
  const element = document.createElement("p");
  element.lang = language;
  element.textContent = text;
  return element;
}

function sayTooOld() {
  const meta = /** @type {HTMLMetaElement} */ (document.getElementsByName("application-name")[0]);
  const english = paragraph(
    "en",
    "This browser is too old for {site}. Use Chrome or Edge 111, Firefox 121, Safari or iOS 16.4, or later."
      .split("{site}")
      .join(meta.content),
  );
  const korean = paragraph(
    "ko",
    "브라우저가 너무 오래되어 이 사이트를 열 수 없어요. Chrome·Edge 111, Firefox 121, Safari·iOS 16.4 이상을 써 주세요.",
  );
  const message = document.createElement("div");
  message.setAttribute("role", "alert");
  // The stylesheets travel in the modules.
  message.style.cssText =
    "max-width: 26em; margin: auto; padding: 15vh 24px; font: 18px/1.6 sans-serif; word-break: keep-all; color: #eef1ff";
  korean.style.marginTop = "1em";
  message.appendChild(english);
  message.appendChild(korean);
  // Hidden and not removed, since the modules may be running, and drawing their own failure.
  const others = document.body.children;
  for (let i = 0; i < others.length; i++)
    /** @type {HTMLElement} */ (others[i]).style.display = "none";
  document.body.style.background = "#070a1c";
  document.body.appendChild(message);
}

if (!canPlay()) sayTooOld();
