package overlap

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// journal is a file of what has been worked out so far, one JSON object a line. It is only added to.
type journal struct {
	file   *os.File
	values map[string]json.RawMessage
}

type entry struct {
	// Key names all that the Value depends on.
	Key   string
	Value json.RawMessage
}

// openJournal creates the file if need be, and drops a last line that a stop has cut short.
func openJournal(path string) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	j, decoder := &journal{file, map[string]json.RawMessage{}}, json.NewDecoder(file)
	for err == nil {
		var e entry
		if err = decoder.Decode(&e); err == nil {
			j.values[e.Key] = e.Value
		}
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = file.Truncate(decoder.InputOffset())
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.Join(fmt.Errorf("%s is not a journal of this command: %w", path, err), file.Close())
	}
	return j, nil
}

// recall gives the value that is kept under a key, or works it out and keeps it.
func recall[T any](j *journal, key string, work func() (T, error)) (value T, err error) {
	if kept, found := j.values[key]; found {
		err = json.Unmarshal(kept, &value)
		return value, err
	}
	if value, err = work(); err != nil {
		return value, err
	}
	if j.values[key], err = json.Marshal(value); err != nil {
		return value, err
	}
	return value, json.NewEncoder(j.file).Encode(entry{key, j.values[key]})
}
