// Sounds and haptics. The sounds are made here, so there is nothing to download.

import { hapticFeedback, isMiniApp } from "./telegram.js";

/**
 * Each signal's notes, as pitches in hertz, and how it feels in Telegram and elsewhere.
 * @satisfies {Record<string, {notes: number[], haptic: Parameters<typeof hapticFeedback>[0], vibration: number[]}>}
 */
const signals = {
	aim: { notes: [], haptic: "selection", vibration: [] },
	stone: { notes: [], haptic: "light", vibration: [12] },
	call: { notes: [587, 784], haptic: "success", vibration: [30] },
	refused: { notes: [196], haptic: "error", vibration: [30, 40, 30] },
	lowTime: { notes: [988, 988], haptic: "warning", vibration: [80, 60, 80] },
	won: { notes: [523, 659, 784, 1047], haptic: "success", vibration: [40] },
	lost: { notes: [392, 311], haptic: "warning", vibration: [40] },
	over: { notes: [440, 440], haptic: "light", vibration: [40] },
};

/** @type {AudioContext | undefined} */
let audio;
let muted = false;

/** @param {boolean} silent */
export function mute(silent) {
	muted = silent;
}

// A browser lets a page make sounds only after a touch or a key.
for (const gesture of ["pointerup", "keydown"]) {
	addEventListener(
		gesture,
		() => {
			audio ??= new AudioContext();
			void audio.resume();
		},
		{ capture: true },
	);
}

/** @param {keyof typeof signals} name */
export function signal(name) {
	const { notes, haptic, vibration } = signals[name];
	if (muted) return;
	if (isMiniApp) hapticFeedback(haptic);
	else if (audio && vibration.length > 0) navigator.vibrate?.(vibration);
	if (name === "stone") {
		// A stone on wood is a low knock with a bright edge.
		tone(380, 0, 0.07, 0.5);
		tone(1900, 0, 0.025, 0.2);
	}
	for (const [i, pitch] of notes.entries()) tone(pitch, 0.05 + 0.12 * i, 0.22, 0.16);
}

/**
 * @param {number} pitch
 * @param {number} delay in seconds, as is the length
 * @param {number} length
 * @param {number} loudness
 */
function tone(pitch, delay, length, loudness) {
	if (audio?.state !== "running") return;
	const start = audio.currentTime + delay;
	const oscillator = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
	const volume = new GainNode(audio);
	volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
	oscillator.connect(volume).connect(audio.destination);
	oscillator.start(start);
	oscillator.stop(start + length);
}
