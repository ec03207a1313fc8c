/** Keeps a phone's screen on, since a sleeping one pauses the table. Plain HTTP cannot. */
export class Awake {
  /** @type {Promise<WakeLockSentinel | void> | null} */
  #lock = null;

  /** @param {boolean} wanted */
  keep(wanted) {
    if (!wanted) {
      this.#lock?.then((lock) => lock?.release());
      this.#lock = null;
    } else if (!this.#lock && "wakeLock" in navigator) {
      const forget = () => {
        this.#lock = null;
      };
      this.#lock = navigator.wakeLock.request("screen").then((lock) => {
        lock.addEventListener("release", forget);
        return lock;
      }, forget);
    }
  }
}
