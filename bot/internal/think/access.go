package think

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"
)

// Access is how to reach NATS. All but URL are paths of files, and may be empty.
//
// No error repeats any of them, since a secret may have been put in the wrong one.
type Access struct {
	URL, Credentials, NKey, CA, Certificate, Key string
}

var errURL = errors.New("XOBOT_NATS is not an address: write nats://HOST:PORT or tls://HOST:PORT, with commas between " +
	"several. USER:PASSWORD@ or TOKEN@ may come before HOST, with punctuation percent-encoded")

// servers refuses whatever could make a part of a password pass for a host, which errors would then name.
func (a Access) servers() ([]string, error) {
	var servers []string
	for server := range strings.SplitSeq(a.URL, ",") {
		server = strings.TrimSpace(server)
		bare := !strings.Contains(server, "://")
		if bare {
			server = "nats://" + server
		}
		u, err := url.Parse(server)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			strings.ContainsAny(server, "?#") || strings.Contains(u.Path, "@") {
			return nil, errURL
		}
		if _, err := strconv.ParseUint(u.Port(), 10, 16); err != nil && (bare || u.Port() != "") {
			return nil, errURL
		}
		if bare && len(servers) > 0 && u.User != nil {
			return nil, errURL
		}
		servers = append(servers, server)
	}
	return servers, nil
}

// options checks the files too. All but a seed are read again for each connection, so they can be renewed.
func (a Access) options() (options nats.Options, err error) {
	options = nats.GetDefaultOptions()
	options.Servers, err = a.servers()
	switch {
	case err != nil:
		return options, err
	case a.Credentials != "" && a.NKey != "":
		return options, errors.New("both XOBOT_NATS_CREDS and XOBOT_NATS_NKEY are set: keep one")
	case (a.Certificate == "") != (a.Key == ""):
		return options, errors.New("XOBOT_NATS_CERT and XOBOT_NATS_KEY go together: set both or neither")
	}
	for _, file := range []struct {
		path, variable, holds string
		use                   nats.Option
	}{
		{a.Credentials, "XOBOT_NATS_CREDS", "a user's JWT and seed", a.useCredentials},
		{a.NKey, "XOBOT_NATS_NKEY", "a user's nkey seed", a.useSeed},
		{a.CA, "XOBOT_NATS_CA", "a PEM certificate", nats.RootCAs(a.CA)},
		{a.Certificate, "XOBOT_NATS_CERT and XOBOT_NATS_KEY", "a PEM certificate and its key", nats.ClientCert(a.Certificate, a.Key)},
	} {
		if file.path == "" {
			continue
		}
		if err := file.use(&options); err != nil {
			cause := "wrong content"
			if pathError, ok := errors.AsType[*fs.PathError](err); ok {
				cause = pathError.Err.Error()
			}
			return options, fmt.Errorf("cannot read %s from %s (%s): give a file's path", file.holds, file.variable, cause)
		}
	}
	return options, nil
}

// useCredentials checks the file first, because the client would send a file without a JWT to the server whole.
func (a Access) useCredentials(options *nats.Options) error {
	content, err := os.ReadFile(a.Credentials)
	if err != nil {
		return err
	}
	token, err := nkeys.ParseDecoratedJWT(content)
	if err != nil || len(token) >= len(bytes.TrimSpace(content)) || strings.Count(token, ".") != 2 {
		return errors.New("no JWT")
	}
	if _, err := nkeys.ParseDecoratedUserNKey(content); err != nil {
		return err
	}
	return nats.UserCredentials(a.Credentials)(options)
}

func (a Access) useSeed(options *nats.Options) error {
	content, err := os.ReadFile(a.NKey)
	if err != nil {
		return err
	}
	user, err := nkeys.ParseDecoratedUserNKey(bytes.TrimSpace(content))
	if err != nil {
		return err
	}
	public, err := user.PublicKey()
	if err != nil {
		return err
	}
	return nats.Nkey(public, user.Sign)(options)
}
