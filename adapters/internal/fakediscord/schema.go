package fakediscord

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Schema is Discord's OpenAPI description, compiled for the routes that the server has.
type Schema struct {
	operations map[Route]operation
	// validCommands has the bodies of PutCommands that have passed. Every start of the bot sends the same one, and
	// checking it takes longer than most tests.
	validCommands sync.Map
}

type operation struct {
	// body is nil if the operation takes none.
	body      *jsonschema.Schema
	multipart bool
}

// LoadSchema reads the description that Discord publishes in the repository discord/discord-api-spec.
func LoadSchema(path string) (*Schema, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	document, err := jsonschema.UnmarshalJSON(file)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	const name = "urn:discord"
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	schema := &Schema{operations: map[Route]operation{}}
	for route := range endpoints() {
		method, template, _ := strings.Cut(string(route), " ")
		method = strings.ToLower(method)
		described := descend(document, "paths", template, method)
		if described == nil {
			return nil, fmt.Errorf("%s has no operation %s", path, route)
		}
		forms := descend(described, "requestBody", "content")
		op := operation{multipart: descend(forms, "multipart/form-data") != nil}
		if forms != nil {
			pointer := url.PathEscape(strings.ReplaceAll(template, "/", "~1"))
			op.body, err = compiler.Compile(name + "#/paths/" + pointer + "/" + method + "/requestBody/content/application~1json/schema")
			if err != nil {
				return nil, err
			}
		}
		schema.operations[route] = op
	}
	return schema, nil
}

func descend(value any, keys ...string) any {
	for _, key := range keys {
		fields, _ := value.(map[string]any)
		value = fields[key]
	}
	return value
}

func (s *Schema) check(c *call) error {
	op := s.operations[c.route]
	switch {
	case op.body == nil && len(c.body) == 0:
		return nil
	case op.body == nil:
		return errors.New("the operation takes no body")
	case len(c.files) > 0 && !op.multipart:
		return errors.New("the operation takes no files")
	}
	if c.route != PutCommands {
		return op.validate(c.body)
	}
	if _, known := s.validCommands.Load(string(c.body)); known {
		return nil
	}
	err := op.validate(c.body)
	if err == nil {
		s.validCommands.Store(string(c.body), true)
	}
	return err
}

func (op operation) validate(body []byte) error {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	return op.body.Validate(value)
}
