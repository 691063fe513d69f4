package duel

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/search"
)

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
		n, err := network.Decode(content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		m = *search.With(n)
	}
	if changes == "" {
		return &m, nil
	}
	decoder := json.NewDecoder(strings.NewReader(changes))
	decoder.DisallowUnknownFields()
	present, _ := json.Marshal(m.Selectivity) // It has only numbers and switches, so this cannot fail.
	if err := decoder.Decode(&m.Selectivity); err != nil {
		return nil, fmt.Errorf("the changes to the search, %s: %w\nits fields are %s", changes, err, present)
	}
	return &m, nil
}
