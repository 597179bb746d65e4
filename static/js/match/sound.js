/** Short synthesised sounds, and the choice to mute them. */

const STORAGE_KEY = "sheepclub.muted";
/** Each sound's notes in hertz, and the length of one note in seconds. */
const SOUNDS = {
  move: { notes: [260], length: 0.08 },
  start: { notes: [392, 523, 659], length: 0.13 },
  end: { notes: [587, 494, 392], length: 0.16 },
  hurry: { notes: [880, 880], length: 0.1 },
};

/** @type {AudioContext | undefined} */
let audio;
let muted = false;
try {
  muted = localStorage.getItem(STORAGE_KEY) === "true";
} catch {
  // Storage is blocked, so the choice lasts only for this page.
}

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { capture: true });
}

export function isMuted() {
  return muted;
}

export function toggleMuted() {
  muted = !muted;
  try {
    localStorage.setItem(STORAGE_KEY, String(muted));
  } catch {
    // As above.
  }
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (muted) return;
  if (navigator.userActivation?.hasBeenActive) audio ??= new AudioContext();
  if (!audio) return;
  const { notes, length } = SOUNDS[name];
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * length;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length * 1.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length * 1.5);
  }
}
