package duel

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/search"
)

// DecodeModel gives the model for the content of a network's file. The path is for the error.
func DecodeModel(path string, content []byte) (*search.Model, error) {
	n, err := network.Decode(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return search.With(n), nil
}

// ReadModel takes "linear", "embedded" or a network's file, and changes to its search.Selectivity as a JSON object, or "".
func ReadModel(name, changes string) (*search.Model, error) {
	var m search.Model
	switch name {
	case "linear":
		m = *search.Linear()
	case "embedded":
		m = *search.Neural()
	default:
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("a model is 'embedded', 'linear' or a network's file: %w", err)
		}
		decoded, err := DecodeModel(name, content)
		if err != nil {
			return nil, err
		}
		m = *decoded
	}
	if changes == "" {
		return &m, nil
	}
	decoder := json.NewDecoder(strings.NewReader(changes))
	decoder.DisallowUnknownFields()
	present := m.Selectivity
	if err := decoder.Decode(&m.Selectivity); err != nil {
		return nil, fmt.Errorf("the changes to the search, %s: %w\nits fields are %+v", changes, err, present)
	}
	return &m, nil
}
