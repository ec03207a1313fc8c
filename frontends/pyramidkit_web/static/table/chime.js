// A quiet sound and a buzz, for when it is your turn.
import { recall, remember } from "../common/memory.js";

const NOTES_HZ = [659, 880];
const NOTE_SECONDS = 0.12;

/** @type {AudioContext | null} */
let audio = null;

export function isMuted() {
  return recall("muted") !== null;
}

/** @param {boolean} muted */
export function mute(muted) {
  remember("muted", muted ? "yes" : null);
}

export function chime() {
  // Browsers allow neither before the first tap.
  if (isMuted() || !navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.(60);
  audio ??= new AudioContext();
  for (const [n, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + n * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.05, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  }
}
