package store

import (
	"context"
	"os"
)

// RestoreUpTo is a Restore whose process dies after some steps. It reports whether those were all.
func RestoreUpTo(ctx context.Context, path, from string, steps int) (finished bool, err error) {
	owner, err := os.Stat(path)
	if err != nil {
		return false, err
	}
	r := &restorer{path: path, owner: owner}
	all := r.steps(ctx, from)
	for _, step := range all[:steps] {
		if err := step(); err != nil {
			return false, err
		}
	}
	return steps == len(all), nil
}
