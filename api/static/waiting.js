// Requests that may have to wait for an experiment to run.

const FIRST_PAUSE_MILLISECONDS = 60;
const LONGEST_PAUSE_MILLISECONDS = 1500;
const TIMEOUT_MILLISECONDS = 20000;
const OFFLINE = "We could not reach the server, so try again.";

export const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

export const refusal = (page) => new Error(page.getElementById("problem")?.textContent ?? OFFLINE);

/** Asks until the server stops saying "not yet". Gives nothing if `isWanted` turns false. */
export async function whenReady(address, options, report, isWanted = () => true) {
  for (let pause = FIRST_PAUSE_MILLISECONDS; isWanted(); pause *= 1.25) {
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
    const response = await fetch(address, { ...options, signal }).catch(() => {
      throw new Error(OFFLINE);
    });
    if (response.status !== 202) return response;
    const { ahead } = await response.json();
    if (isWanted()) report(ahead ? `Waiting to run: ${ahead} ahead of you…` : "Running the experiment…");
    await new Promise((resume) => setTimeout(resume, Math.min(pause, LONGEST_PAUSE_MILLISECONDS)));
  }
}
