package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"xobot/adapters/internal/utf16text"
	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

const (
	maxDescription = 100
	maxChoices     = 25
	maxChoice      = 100

	// entryPoint is the type of the command that launches an application's Activity.
	entryPoint = 4
)

// commandIDs has the id of each command that can be linked to, by name. A subcommand has its parent's id,
// and the parent cannot be used alone.
type commandIDs map[string]string

// definition is the JSON of a slash command.
type definition struct {
	Name        string             `json:"name"`
	Description string             `json:"description"`
	Translated  byLocale           `json:"description_localizations,omitempty"`
	Options     []optionDefinition `json:"options,omitempty"`
	Contexts    []int              `json:"contexts"`
	Installs    []installType      `json:"integration_types"`
}

type optionDefinition struct {
	Type         discordgo.ApplicationCommandOptionType `json:"type"`
	Name         string                                 `json:"name"`
	Description  string                                 `json:"description"`
	Translated   byLocale                               `json:"description_localizations,omitempty"`
	Required     bool                                   `json:"required,omitempty"`
	Autocomplete bool                                   `json:"autocomplete,omitempty"`
	Choices      []choice                               `json:"choices,omitempty"`
	Options      []optionDefinition                     `json:"options,omitempty"`
}

type choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// register replaces the application's commands, trying until it succeeds or never can. Games go on
// meanwhile, with the commands of the last start.
func (p *platform) register(ctx context.Context, application string, commands []chat.Command) {
	var registered []registeredCommand
	pauses := wait.Backoff(p.waits.retry, time.Minute)
	for {
		var err error
		if registered, err = p.putCommands(ctx, application, commands); err == nil {
			break
		}
		if ctx.Err() != nil {
			return
		}
		if !retryable(err) {
			p.log.Error("cannot register the slash commands", "error", err)
			return
		}
		pause := pauseAfter(err, pauses.NextBackOff())
		p.log.Warn("cannot register the slash commands yet", "error", err, "retry_in", pause)
		if !wait.Sleep(ctx, pause) {
			return
		}
	}
	ids := commandIDs{}
	for _, command := range registered {
		if command.Type != entryPoint {
			ids[command.Name] = command.ID
		}
	}
	for _, command := range commands {
		for _, sub := range command.Subcommands {
			ids[command.Name+" "+sub.Name] = ids[command.Name]
		}
		if len(command.Subcommands) > 0 {
			delete(ids, command.Name)
		}
	}
	p.commandIDs.Store(&ids)
}

// registeredCommand has all that can be set in an Entry Point command, so that one can be sent back as it is.
type registeredCommand struct {
	ID           string          `json:"id"`
	Type         int             `json:"type"`
	Name         string          `json:"name"`
	Names        byLocale        `json:"name_localizations,omitempty"`
	Description  string          `json:"description"`
	Descriptions byLocale        `json:"description_localizations,omitempty"`
	Handler      int             `json:"handler,omitempty"`
	Contexts     []int           `json:"contexts,omitempty"`
	Installs     []installType   `json:"integration_types,omitempty"`
	Permissions  json.RawMessage `json:"default_member_permissions,omitempty"`
	NSFW         bool            `json:"nsfw,omitempty"`
}

// putCommands keeps any Entry Point command, without which Discord refuses the whole list.
func (p *platform) putCommands(ctx context.Context, application string, commands []chat.Command) ([]registeredCommand, error) {
	var settings installation
	lookUp := request{method: http.MethodGet, url: discordgo.EndpointApplication("@me"), result: &settings, vital: true}
	err := p.client.do(ctx, lookUp)
	if retryable(err) {
		return nil, err
	} else if err != nil {
		p.log.Warn("cannot learn whether User Install is on, so the commands are for servers alone", "error", err)
	}
	url := discordgo.EndpointApplicationGlobalCommands(application)
	var before, after []registeredCommand
	list := request{method: http.MethodGet, url: url + "?with_localizations=true", result: &before, vital: true}
	// Few applications have one, so the update is worth a try even if this fails.
	unlisted := p.client.do(ctx, list)
	all := []any{}
	for _, command := range commands {
		defined := define(command)
		if defined.Installs, defined.Contexts = settings.reach(command); len(defined.Installs) > 0 {
			all = append(all, defined)
		}
	}
	for _, command := range before {
		if command.Type == entryPoint {
			all = append(all, command)
		}
	}
	err = p.client.do(ctx, request{method: http.MethodPut, url: url, body: all, result: &after, vital: true})
	if hasCode(err, entryPointRemoved) && unlisted != nil {
		return nil, unlisted
	}
	return after, err
}

func define(command chat.Command) definition {
	defined := definition{
		Name:        command.Name,
		Description: utf16text.Truncate(command.Description, maxDescription),
		Translated:  translated(command.Translations),
	}
	for _, option := range command.Options {
		defined.Options = append(defined.Options, optionDefinition{
			Type: optionType(option.Kind), Name: option.Name,
			Description: utf16text.Truncate(option.Description, maxDescription),
			Translated:  translated(option.Translations),
			Required:    option.Required, Autocomplete: option.Suggested, Choices: choices(option.Choices),
		})
	}
	for _, sub := range command.Subcommands {
		inner := define(sub)
		defined.Options = append(defined.Options, optionDefinition{
			Type: discordgo.ApplicationCommandOptionSubCommand, Name: inner.Name,
			Description: inner.Description, Translated: inner.Translated, Options: inner.Options,
		})
	}
	return defined
}

func optionType(kind chat.OptionKind) discordgo.ApplicationCommandOptionType {
	switch kind {
	case chat.UserOption:
		return discordgo.ApplicationCommandOptionUser
	case chat.FileOption:
		return discordgo.ApplicationCommandOptionAttachment
	case chat.RoleOption:
		return discordgo.ApplicationCommandOptionRole
	default:
		return discordgo.ApplicationCommandOptionString
	}
}

// choices keeps as many as Discord can offer.
func choices(all []chat.Choice) []choice {
	kept := []choice{}
	for _, c := range all {
		if len(kept) < maxChoices && utf16text.Len(c.Value) <= maxChoice {
			kept = append(kept, choice{Name: utf16text.Truncate(c.Label, maxChoice), Value: c.Value})
		}
	}
	return kept
}

// locales are those that Discord's apps can be set to, but for English. It refuses any other.
const locales = "ar bg cs da de el es-419 es-ES fi fr he hi hr hu id it ja ko lt nl no " +
	"pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW"

// byLocale has a description for each of some locales.
type byLocale map[string]string

func translated(translations chat.Translations) byLocale {
	descriptions := byLocale{}
	for locale := range strings.FieldsSeq(locales) {
		language, _, _ := strings.Cut(locale, "-")
		if translation := translations[chat.Language(language)]; translation != "" {
			descriptions[locale] = utf16text.Truncate(translation, maxDescription)
		}
	}
	return descriptions
}
