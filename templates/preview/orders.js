// Asking the studio to do something. Each order carries the secret that came with the page.
const meta = (name) => document.querySelector(`meta[name="${name}"]`).content;

export class Refusal extends Error {
  constructor(problems) {
    super(problems[0].text);
    this.problems = problems;
  }
}

async function post(path, body) {
  let answer;
  try {
    answer = await fetch(`do/${path}`, { method: "POST", headers: { "X-Studio-Secret": meta("secret") }, body });
  } catch {
    throw new Refusal([{ severity: "error", text: "The studio has stopped. Start it again." }]);
  }
  if (answer.ok) return answer.json();
  if (answer.status === 422) throw new Refusal((await answer.json()).problems);
  // The studio was started again, or shows another game now.
  if (answer.status === 403 || answer.status === 409) {
    location.reload();
    return new Promise(() => {});
  }
  throw new Refusal([{ severity: "error", text: "pnp has a fault here; its own window says more." }]);
}

export const order = (name, details = {}) =>
  post(name, JSON.stringify({ opened: Number(meta("opened")), ...details }));

export const upload = (file) => post(`drop?name=${encodeURIComponent(file.name)}`, file);

// Do `work`, and give `show` its problems: none if it went well.
export async function attempt(work, show) {
  try {
    show([]);
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    show(error.problems);
  }
}
