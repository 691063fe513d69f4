package duel

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/search"
)

func readNetwork(path string) (*network.Network, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	n, err := network.Decode(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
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
		n, err := readNetwork(name)
		if err != nil {
			return nil, err
		}
		m = *search.With(n)
	}
	if changes == "" {
		return &m, nil
	}
	decoder := json.NewDecoder(strings.NewReader(changes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&m.Selectivity); err != nil {
		return nil, fmt.Errorf("the changes to the search, %s: %w", changes, err)
	}
	return &m, nil
}
