package think

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

const secret = "s3cret"

func fileOf(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// newCertificate gives the files of one for loopback that is its own authority.
func newCertificate(t *testing.T) (certificate, key string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true,
	}
	save := func(kind string, data []byte) string {
		return fileOf(t, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}))
	}
	return save("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, public, private))),
		save("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(private)))
}

// newCredentials gives a creds file, and a server that takes it.
func newCredentials(t *testing.T) (string, *server.Options) {
	operator, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	accounts, accountKey := new(server.MemAccResolver), must(account.PublicKey())
	if err := accounts.Store(accountKey, must(jwt.NewAccountClaims(accountKey).Encode(operator))); err != nil {
		t.Fatal(err)
	}
	token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	return fileOf(t, must(jwt.FormatUserConfig(token, must(user.Seed())))),
		&server.Options{TrustedKeys: []string{must(operator.PublicKey())}, AccountResolver: accounts}
}

func TestEachWayToAuthenticate(t *testing.T) {
	t.Parallel()
	user := must(nkeys.CreateUser())
	seed, otherSeed := fileOf(t, append(must(user.Seed()), " \r\n"...)), fileOf(t, must(must(nkeys.CreateUser()).Seed()))
	credentials, byCredentials := newCredentials(t)
	otherCredentials, _ := newCredentials(t)
	certificate, key := newCertificate(t)
	otherCertificate, otherKey := newCertificate(t)
	withTLS := func(clients tls.ClientAuthType) *server.Options {
		pair, trusted := must(tls.LoadX509KeyPair(certificate, key)), x509.NewCertPool()
		trusted.AddCert(pair.Leaf)
		config := &tls.Config{Certificates: []tls.Certificate{pair}, ClientAuth: clients, ClientCAs: trusted}
		return &server.Options{TLSTimeout: 30, TLSConfig: config}
	}
	// A URL here is what comes before the host.
	for name, c := range map[string]struct {
		server       *server.Options
		right, wrong Access
	}{
		"password": {
			&server.Options{Username: "xobot", Password: secret + "/,@"},
			Access{URL: "nats://xobot:" + secret + "%2F%2C%40@"}, Access{URL: "nats://xobot:" + secret + "@"},
		},
		"token": {
			&server.Options{Authorization: secret},
			Access{URL: "nats://" + secret + "@"}, Access{URL: "nats://" + secret + "2@"},
		},
		"nkey": {
			&server.Options{Nkeys: []*server.NkeyUser{{Nkey: must(user.PublicKey())}}},
			Access{NKey: seed}, Access{NKey: otherSeed},
		},
		"credentials": {byCredentials, Access{Credentials: credentials}, Access{Credentials: otherCredentials}},
		"authority":   {withTLS(tls.NoClientCert), Access{URL: "tls://", CA: certificate}, Access{URL: "tls://", CA: otherCertificate}},
		"certificate": {
			withTLS(tls.RequireAndVerifyClientCert),
			Access{CA: certificate, Certificate: certificate, Key: key},
			Access{CA: certificate, Certificate: otherCertificate, Key: otherKey},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ts := newTestServerWith(t, c.server)
			c.right.URL += ts.server.Addr().String()
			c.wrong.URL += ts.server.Addr().String()

			ts.access = c.right
			ts.worker(1, "")
			admitted, admittedLog := ts.botWithoutSlots()
			wantBlock(t, admitted)

			ts.access = c.wrong
			refused, refusedLog := ts.bot()
			wantBlock(t, refused)
			_, _, err := CountWorkers(t.Context(), c.wrong)
			if err == nil || refusedLog.count("cannot connect to NATS") != 1 {
				t.Errorf("the roll call gave %v, and the bot logged:\n%s", err, refusedLog)
			}
			said := fmt.Sprint(err, admittedLog, refusedLog)
			if c.wrong.CA == "" {
				err = Work(t.Context(), c.wrong, 1, "", refusedLog.logger())
				if err == nil || !strings.Contains(err.Error(), "Authorization Violation") {
					t.Errorf("the worker ended with %v", err)
				}
				_, trainingErr := NewBatches(c.wrong, refusedLog.logger())
				if trainingErr == nil || !strings.Contains(trainingErr.Error(), "Authorization Violation") {
					t.Errorf("training began with %v", trainingErr)
				}
				said += fmt.Sprint(err, trainingErr, refusedLog)
			}
			if strings.Contains(said, secret) || strings.Contains(said, "SUA") || strings.Contains(said, "eyJ") {
				t.Errorf("a secret is in:\n%s", said)
			}
		})
	}
}

func TestTLSIsNotOptionalOnceAskedFor(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	if workers, _, err := CountWorkers(t.Context(), ts.access); workers != 0 || err != nil {
		t.Errorf("without TLS: %d workers, %v", workers, err)
	}
	if _, _, err := CountWorkers(t.Context(), Access{URL: "tls://" + ts.server.Addr().String()}); err == nil {
		t.Error("it connected in the clear")
	}
}

func TestTheRollCallNamesAMissingPermission(t *testing.T) {
	t.Parallel()
	ts := newTestServerWith(t, &server.Options{Users: []*server.User{{
		Username: "xobot", Password: secret,
		Permissions: &server.Permissions{Publish: &server.SubjectPermission{Deny: []string{"xobot.>"}}},
	}}})
	_, _, err := CountWorkers(t.Context(), Access{URL: "nats://xobot:" + secret + "@" + ts.server.Addr().String()})
	if err == nil || !strings.Contains(err.Error(), "allow xobot.>") {
		t.Errorf("got %v", err)
	}
}

// TestSettings connects to nothing.
func TestSettings(t *testing.T) {
	const address = "nats://127.0.0.1"
	seed, junk := fileOf(t, must(must(nkeys.CreateUser()).Seed())), fileOf(t, []byte(secret))
	for access, want := range map[Access]string{
		{URL: address}: "",
		{URL: " tls://u:p@a.example:1, b.example:2 ,nats://[::1]"}: "",
		{URL: "wss://a.example/nats"}:                              "",

		{URL: secret}:        "not an address",
		{URL: "u:" + secret}: "not an address",
		{URL: "https://" + secret + "@a.example"}:            "not an address",
		{URL: "nats://u:" + secret + "%@a.example"}:          "not an address",
		{URL: "nats://" + secret + "/x@a.example"}:           "not an address",
		{URL: "nats://" + secret + "#x@a.example"}:           "not an address",
		{URL: "nats://" + secret + "?x@a.example"}:           "not an address",
		{URL: "nats://" + secret + ",x@a.example:4222"}:      "not an address",
		{URL: "nats://u:" + secret + "@a.example:99999"}:     "not an address",
		{URL: address + ","}:                                 "not an address",
		{URL: address, NKey: secret}:                         "from XOBOT_NATS_NKEY (no such file",
		{URL: address, NKey: junk}:                           "from XOBOT_NATS_NKEY (wrong content",
		{URL: address, Credentials: secret}:                  "from XOBOT_NATS_CREDS (no such file",
		{URL: address, Credentials: seed}:                    "from XOBOT_NATS_CREDS (wrong content",
		{URL: address, CA: secret}:                           "from XOBOT_NATS_CA (no such file",
		{URL: address, CA: junk}:                             "from XOBOT_NATS_CA (wrong content",
		{URL: address, Certificate: junk, Key: secret}:       "XOBOT_NATS_KEY (no such file",
		{URL: address, Certificate: junk, Key: junk}:         "XOBOT_NATS_KEY (wrong content",
		{URL: address, Key: secret}:                          "both or neither",
		{URL: address, NKey: seed, Credentials: "bot.creds"}: "keep one",
	} {
		_, err := access.options()
		if (err == nil) != (want == "") ||
			err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret)) {
			t.Errorf("%+v: got %v, want %q", access, err, want)
		}
	}
}
