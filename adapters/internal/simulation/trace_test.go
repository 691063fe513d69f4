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

func (c *counters) add(what string, count int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	c.counts[what] += count
}

func (c *counters) of(what string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.counts[what]
}

func (c *counters) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var lines strings.Builder
	for _, what := range slices.Sorted(maps.Keys(c.counts)) {
		fmt.Fprintf(&lines, "%8d  %s\n", c.counts[what], what)
	}
	return lines.String()
}
