package lab

import (
	"fmt"
	"io"
	"slices"
	"time"
)

// result is a phase as it went. Its latencies are sorted, and there is at least one.
type result struct {
	phase
	*samples
	cpu time.Duration
	// resident has the bot's memory in each second.
	resident []megabytes
	// replies counts Xobot's moves.
	replies int
	// flooded counts the messages of the flood.
	flooded int
}

// latency gives the least that a percentage of the moves stayed within.
func (r result) latency(percent int) time.Duration {
	return r.latencies[(len(r.latencies)*percent+99)/100-1]
}

func (r result) cpuForMove() time.Duration { return r.cpu / time.Duration(len(r.latencies)) }

// minutes gives the mean memory of each minute, which evens out the garbage collector's swings.
func (r result) minutes() []megabytes {
	var means []megabytes
	for minute := range slices.Chunk(r.resident, 60) {
		var sum megabytes
		for _, second := range minute {
			sum += second
		}
		means = append(means, sum/megabytes(len(minute)))
	}
	return means
}

func (r result) print(w io.Writer) {
	moves := len(r.latencies)
	fmt.Fprintf(w, "  moves    %d, %.0f a second", moves, float64(moves)/r.duration.Seconds())
	if r.name != onPages {
		fmt.Fprintf(w, ", each with its board (%d KB)", r.pictureBytes/moves/1000)
	}
	fmt.Fprintf(w, "; %d games finished\n", r.finished)
	fmt.Fprintf(w, "  latency  50%% %s, 99%% %s, worst %s\n",
		inMillis(r.latency(50)), inMillis(r.latency(99)), inMillis(r.latency(100)))
	if r.name == hostile {
		fmt.Fprintf(w, "  flood    %d messages, %.0f a second\n", r.flooded, float64(r.flooded)/r.duration.Seconds())
	}
	if cores := r.cpu.Seconds() / r.duration.Seconds(); r.xobot > 0 {
		fmt.Fprintf(w, "  CPU      %.2f cores, with %d moves by Xobot\n", cores, r.replies)
	} else {
		fmt.Fprintf(w, "  CPU      %.2f cores, %s a move\n", cores, inMillis(r.cpuForMove()))
	}
	fmt.Fprintf(w, "  memory   at most %.0f MB", slices.Max(r.resident))
	if minutes := r.minutes(); len(minutes) > 1 {
		fmt.Fprintf(w, "; by the minute %.1f; growth %+.1f MB", minutes, minutes[len(minutes)-1]-minutes[0])
	}
	fmt.Fprintln(w)
}

func printRatios(w io.Writer, results map[phaseName]result) {
	all := results[allGames]
	if fewer, played := results[fewerGames]; played {
		fmt.Fprintf(w, "%s against %d: CPU for a move %s, %s\n",
			all.phase, fewer.games, times(all.cpuForMove(), fewer.cpuForMove()), slowdown(all, fewer))
	}
	if pages, played := results[onPages]; played {
		fmt.Fprintf(w, "on the live board against in the chat: CPU for a move %s\n", times(pages.cpuForMove(), all.cpuForMove()))
	}
	if xobot, played := results[withXobot]; played {
		fmt.Fprintf(w, "with Xobot's players against without: %s\n", slowdown(xobot, all))
	}
}

func printHostility(w io.Writer, results map[phaseName]result, lostOnTime int) {
	fmt.Fprintf(w, "the others' worst: %s without the flood and the hanging calls, %s with them\n",
		inMillis(results[allGames].latency(100)), inMillis(results[hostile].latency(100)))
	calm, flooded := results[allGames].latency(99), results[hostile].latency(99)
	fmt.Fprintf(w, "the others' 99%%: %s without the flood and the hanging calls, %s with them, %s; %d games lost on time\n",
		inMillis(calm), inMillis(flooded), times(flooded, calm), lostOnTime)
}

func slowdown(r, base result) string {
	return fmt.Sprintf("latency 50%% %s, 99%% %s", times(r.latency(50), base.latency(50)), times(r.latency(99), base.latency(99)))
}

func times(d, base time.Duration) string { return fmt.Sprintf("x%.2f", d.Seconds()/base.Seconds()) }

func inMillis(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
