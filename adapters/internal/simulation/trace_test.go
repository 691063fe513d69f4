package simulation

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// trace tells what happened in a seed, for whoever has to explain its failure.
type trace struct {
	now func() time.Time

	mu    sync.Mutex
	lines strings.Builder
}

func (t *trace) add(format string, arguments ...any) {
	at := t.now().Format("Jan _2 15:04:05")
	t.mu.Lock()
	defer t.mu.Unlock()
	fmt.Fprintf(&t.lines, "%s  %s\n", at, fmt.Sprintf(format, arguments...))
}

func (t *trace) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.lines.String()
}

// counters counts what all the seeds did, to show what a run has covered.
type counters struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *counters) add(what string, count int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	t.counts[what] += count
}

func (t *counters) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var lines strings.Builder
	for _, what := range slices.Sorted(maps.Keys(t.counts)) {
		fmt.Fprintf(&lines, "%8d  %s\n", t.counts[what], what)
	}
	return lines.String()
}
