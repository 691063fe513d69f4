package gomocup

import (
	"context"
	"io"
	"slices"
	"strings"
)

// mostAhead is how many lines are read ahead of a search. Further ones wait in the pipe.
const mostAhead = 10_000

// searchCommands are those that a YXSTOP can be meant for.
var searchCommands = []string{
	"BEGIN", "TURN", "BOARD", "SWAP2BOARD", "YXNBEST", "YXSEARCHDEFEND", "YXSWAP2STEP1", "YXSWAP2STEP2", "YXSWAP2STEP3",
}

// input is the manager's commands, which are carried out in order however early they come.
type input struct {
	lines <-chan string
	// ahead has those that came during a search.
	ahead []string
}

// read gives io.EOF when it is time to stop.
func (in *input) read(ctx context.Context) (string, error) {
	if in.has(ctx, 0) && !strings.EqualFold(in.ahead[0], "END") {
		line := in.ahead[0]
		in.ahead = in.ahead[1:]
		return line, nil
	}
	return "", io.EOF
}

// has waits until the line at an index of ahead has come, which must be at most the next. It gives false if none will.
func (in *input) has(ctx context.Context, index int) bool {
	if index == len(in.ahead) {
		select {
		case line, open := <-in.lines:
			if open {
				in.ahead = append(in.ahead, line)
			}
		case <-ctx.Done():
		}
	}
	return index < len(in.ahead) && ctx.Err() == nil
}

// untilStopped runs a search with a context that also ends at a YXSTOP.
func (in *input) untilStopped(ctx context.Context, search func(context.Context)) {
	ctx, stop := context.WithCancel(ctx)
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		if in.awaitStop(ctx) {
			stop()
		}
	}()
	defer func() { stop(); <-watched }()
	search(ctx)
}

// awaitStop reads ahead, and takes out the first YXSTOP that is not meant for a later search.
func (in *input) awaitStop(ctx context.Context) bool {
	for i, later := 0, 0; i < mostAhead && in.has(ctx, i); i++ {
		switch word, _ := splitWord(in.ahead[i]); {
		case slices.Contains(searchCommands, word):
			later++
		case word == "YXSTOP" && later > 0:
			later--
		case word == "YXSTOP":
			in.ahead = slices.Delete(in.ahead, i, i+1)
			return true
		}
	}
	return false
}
