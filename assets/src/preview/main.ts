// What `annals serve` adds to each page: it reloads after a build, and shows why a build failed.
// It polls, because a browser allows only six open connections to a host, and each tab's stream would hold one.

/** preview.state in Go. */
interface State {
  edition: string;
  problem: string;
}

const interval = 400; // milliseconds
const script = document.currentScript as HTMLScriptElement;
const stateUrl = new URL("state", script.src);

const banner = document.createElement("pre");
banner.id = "annals-problem";
banner.setAttribute("role", "alert");
// The pages' policy forbids a style attribute, but not this.
Object.assign(banner.style, {
  position: "fixed",
  inset: "auto 0 0",
  zIndex: "1000",
  maxHeight: "50vh",
  overflow: "auto",
  margin: "0",
  padding: "1rem 1.5rem",
  borderRadius: "0",
  whiteSpace: "pre-wrap",
  font: "0.875rem/1.5 ui-monospace, monospace",
  color: "#fff",
  background: "#8b1a1a",
});

function show(problem: string): void {
  if (!problem) {
    banner.remove();
    return;
  }
  const text = `The build had a problem. This is the last site that was finished.\n\n${problem}`;
  if (banner.textContent !== text) banner.textContent = text;
  if (!banner.isConnected) document.body.append(banner);
}

async function poll(): Promise<void> {
  try {
    const state: State = await (await fetch(stateUrl)).json();
    if (state.edition !== script.dataset.edition) {
      location.reload();
      return;
    }
    show(state.problem);
  } catch {
    // The server has stopped. If it starts again, it has a new edition.
  }
  setTimeout(poll, interval);
}

void poll();

export {};
