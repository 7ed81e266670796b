// The decisions made on this page, from the click until a rebuilt report shows them.
// Opened from disk, the page keeps them for a sheet. Handed out by `dof ui`, it sends each to that server.

const POLL_MILLISECONDS = 2000;

/** The report server's token, and the edition of this page. A page that was opened from disk has neither. */
const server = document.querySelector('meta[name="dof-server"]')?.dataset;

/** A browser may refuse storage to a file. Decisions then last only as long as the page is open. */
const storage = {
  works: true,
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`dof ${key}`));
    } catch {
      this.works = false;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`dof ${key}`, JSON.stringify(value));
    } catch {
      this.works = false;
    }
  },
};

const versionInReport = (id) => byId("decided").get(id)?.version ?? "";

/** Fires `change` whenever what the page should show has changed. */
class Decisions extends EventTarget {
  /** By event id: the `decision`, its `state` (unsaved, saved in a sheet, or stored) and the `version` it replaces. */
  entries = new Map();
  isRebuilt = false;
  serverProblem = "";

  constructor() {
    super();
    this.#load();
    addEventListener("storage", () => this.#load());
    addEventListener("beforeunload", (event) => {
      if (!storage.works && this.inState("unsaved").length) event.preventDefault();
    });
    if (server) this.#awaitRebuild();
  }

  /** Another home's report of the same week shares this storage, so only this page's events count. */
  inState(...states) {
    return [...this.entries.values()].filter(
      (entry) => states.includes(entry.state) && eventById(entry.decision.event_id),
    );
  }

  /** Returns the server's objection, if it has one. A decision that cannot reach it is kept for a sheet. */
  async record(decision) {
    const reply = server && (await this.#send(decision));
    if (reply?.problem) return reply.problem;
    const id = decision.event_id;
    const isInReport = reply?.changed === 0 && this.entries.get(id)?.state !== "stored";
    if (isInReport) this.entries.delete(id);
    else this.entries.set(id, { decision, state: reply ? "stored" : "unsaved", version: versionInReport(id) });
    if (reply?.changed) this.isRebuilt = false;
    this.#save();
  }

  forget(entries) {
    for (const { decision } of entries) this.entries.delete(decision.event_id);
    this.#save();
  }

  markSaved(entries) {
    for (const entry of entries) entry.state = "saved";
    this.#save();
  }

  async #send(decision) {
    try {
      const headers = { "Content-Type": "application/json", "X-DOF-Token": server.token };
      const body = JSON.stringify([decision]);
      const response = await fetch("/decisions", { method: "POST", headers, body, referrerPolicy: "same-origin" });
      const reply = await response.json();
      const isAnswered = response.ok || response.status === 422;
      this.serverProblem = isAnswered ? "" : reply.problem;
      return isAnswered ? reply : null;
    } catch {
      this.serverProblem = "`dof ui` does not answer.";
    }
  }

  async #awaitRebuild() {
    const response = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    const edition = response?.headers.get("ETag");
    if (edition && edition !== this.edition) {
      this.edition = edition;
      this.isRebuilt = edition !== `"${server.edition}"`;
      this.dispatchEvent(new Event("change"));
    }
    setTimeout(() => this.#awaitRebuild(), POLL_MILLISECONDS);
  }

  /** A decision that was handed in is dropped once the report shows a newer one for its event. */
  #load() {
    const isAwaited = ([id, { state, version }]) => state === "unsaved" || version === versionInReport(id);
    this.entries = new Map((storage.read(MONDAY) ?? []).filter(isAwaited));
    this.dispatchEvent(new Event("change"));
  }

  #save() {
    storage.write(MONDAY, [...this.entries]);
    this.dispatchEvent(new Event("change"));
  }
}

const decisions = new Decisions();
