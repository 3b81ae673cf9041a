package client

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"citemap/bench/internal/workload"
)

// Citemap returns the citemap server at an address.
func Citemap(name, addr string) Contender {
	return &endpoint{name: name, addr: addr, query: func(w *workload.Workload) string { return w.Query }}
}

// Peer returns the @neo4j/graphql server at an address.
func Peer(name, addr string) Contender {
	return &endpoint{name: name, addr: addr, query: func(w *workload.Workload) string { return w.PeerQuery }}
}

// An endpoint is GraphQL over HTTP/1.1. It uses the socket directly, because
// http.Transport's hand-overs between goroutines would be much of a fast reply's time.
type endpoint struct {
	name, addr string
	query      func(*workload.Workload) string
	// Both map a question to bytes: its request, and a reply that was found right.
	requests, rightReplies sync.Map
}

func (e *endpoint) Name() string { return e.name }

func (e *endpoint) Connect(ctx context.Context) (Conn, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", e.addr)
	if err != nil {
		return nil, err
	}
	return &httpConn{endpoint: e, socket: socket, incoming: bufio.NewReaderSize(socket, 64<<10)}, nil
}

func (e *endpoint) request(q *workload.Question) ([]byte, error) {
	if request, ok := e.requests.Load(q); ok {
		return request.([]byte), nil
	}
	body, err := json.Marshal(map[string]any{"query": e.query(q.Workload), "variables": q.Variables})
	if err != nil {
		return nil, err
	}
	request := fmt.Appendf(nil, "POST /graphql HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\n"+
		"Accept-Encoding: identity\r\nContent-Length: %d\r\n\r\n%s", e.addr, len(body), body)
	e.requests.Store(q, request)
	return request, nil
}

type httpConn struct {
	*endpoint
	socket   net.Conn
	incoming *bufio.Reader
	reply    bytes.Buffer
}

func (c *httpConn) Ask(_ context.Context, q *workload.Question) error {
	request, err := c.request(q)
	if err != nil {
		return err
	}
	if err := c.socket.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	if _, err := c.socket.Write(request); err != nil {
		return err
	}
	response, err := http.ReadResponse(c.incoming, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	c.reply.Reset()
	_, err = c.reply.ReadFrom(response.Body)
	return err
}

// Check parses only a reply that it has not seen, so every reply can be checked.
func (c *httpConn) Check(q *workload.Question) error {
	if right, ok := c.rightReplies.Load(q); ok && bytes.Equal(c.reply.Bytes(), right.([]byte)) {
		return nil
	}
	if err := CheckReply(q, c.reply.Bytes()); err != nil {
		return err
	}
	c.rightReplies.Store(q, bytes.Clone(c.reply.Bytes()))
	return nil
}

func (c *httpConn) Close() error { return c.socket.Close() }
