export const THEME_KEY = "toolmark.theme";

/** Runs before the first paint, so the other theme never flashes. Storage throws where a browser has it turned off. */
export const THEME_SCRIPT = `try{document.documentElement.dataset.theme=localStorage.getItem("${THEME_KEY}")||"system"}catch{}`;
