package faketelegram

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Schema is the Bot API's methods and types, in the form of the telegram-bot-api-spec project.
type Schema struct {
	methods, types map[string]definition
}

type definition struct {
	Fields   []field  `json:"fields"`
	Subtypes []string `json:"subtypes"`
	Returns  []string `json:"returns"`
}

type field struct {
	Name     string   `json:"name"`
	Types    []string `json:"types"`
	Required bool     `json:"required"`
}

// ParseSchema reads that project's api.json.
func ParseSchema(content []byte) (*Schema, error) {
	var file struct {
		Methods map[string]definition `json:"methods"`
		Types   map[string]definition `json:"types"`
	}
	if err := json.Unmarshal(content, &file); err != nil {
		return nil, fmt.Errorf("reading the Bot API schema: %w", err)
	}
	return &Schema{methods: file.Methods, types: file.Types}, nil
}

// upload stands for a file among a request's values.
type upload struct{}

func (s *Schema) checkRequest(r *request) error {
	method, ok := s.methods[r.method]
	if !ok {
		return errors.New("no such method")
	}
	values := map[string]any{}
	for name := range r.files {
		if !strings.Contains(r.values["media"], `"attach://`+name+`"`) {
			values[name] = upload{}
		}
	}
	// A form holds strings as they are, and anything else as JSON.
	for name, text := range r.values {
		values[name] = text
		isString := slices.ContainsFunc(method.Fields, func(f field) bool {
			return f.Name == name && slices.Contains(f.Types, "String")
		})
		if value, err := decodeJSON([]byte(text)); err == nil && !isString {
			values[name] = value
		}
	}
	return s.checkFields(method.Fields, values)
}

func (s *Schema) checkResult(method string, result []byte) error {
	value, err := decodeJSON(result)
	if err != nil {
		return err
	}
	return s.checkAny(s.methods[method].Returns, value)
}

func (s *Schema) checkFields(fields []field, values map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.Name == name }) {
			return fmt.Errorf("unknown field %s", name)
		}
	}
	for _, f := range fields {
		if value, given := values[f.Name]; given {
			if err := s.checkAny(f.Types, value); err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
		} else if f.Required {
			return fmt.Errorf("missing field %s", f.Name)
		}
	}
	return nil
}

func (s *Schema) checkAny(types []string, value any) error {
	var failures []error
	for _, name := range types {
		err := s.check(name, value)
		if err == nil {
			return nil
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func (s *Schema) check(name string, value any) error {
	if subtypes := s.types[name].Subtypes; len(subtypes) > 0 {
		return s.checkAny(subtypes, value)
	}
	var fits bool
	switch value := value.(type) {
	case string:
		fits = name == "String"
	case bool:
		fits = name == "Boolean"
	case upload:
		fits = name == "InputFile"
	case json.Number:
		_, err := value.Int64()
		fits = name == "Float" || name == "Integer" && err == nil
	case []any:
		var element string
		element, fits = strings.CutPrefix(name, "Array of ")
		for i := 0; fits && i < len(value); i++ {
			if err := s.check(element, value[i]); err != nil {
				return fmt.Errorf("[%d]: %w", i, err)
			}
		}
	case map[string]any:
		if object, ok := s.types[name]; ok && name != "InputFile" {
			return s.checkFields(object.Fields, value)
		}
	}
	if !fits {
		return fmt.Errorf("%v is not %s", value, name)
	}
	return nil
}

func decodeJSON(text []byte) (value any, err error) {
	if !json.Valid(text) {
		return nil, errors.New("not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}
