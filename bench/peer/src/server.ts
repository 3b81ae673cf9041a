// Serves @neo4j/graphql for "make bench", which passes the same Cypher that it runs bare.

import { ApolloServer } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { startStandaloneServer } from "@apollo/server/standalone";
import { Neo4jGraphQL } from "@neo4j/graphql";
import neo4j from "neo4j-driver";

import { typeDefs } from "./schema.js";

function setting(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`${name} is not set`);
  return value;
}

const driver = neo4j.driver(
  setting("NEO4J_URI"),
  neo4j.auth.basic(setting("NEO4J_USERNAME"), setting("NEO4J_PASSWORD")),
  {
    telemetryDisabled: true,
    // These three only make it faster.
    disableLosslessIntegers: true,
    fetchSize: -1,
    notificationFilter: { minimumSeverityLevel: "OFF" },
  },
);

const statements = JSON.parse(setting("PEER_CYPHER")) as Record<string, string>;
const library = new Neo4jGraphQL({ typeDefs: typeDefs(statements), driver });

const server = new ApolloServer({
  schema: await library.getSchema(),
  plugins: [
    ApolloServerPluginUsageReportingDisabled(),
    ApolloServerPluginSchemaReportingDisabled(),
    ApolloServerPluginInlineTraceDisabled(),
    ApolloServerPluginLandingPageDisabled(),
    // It would wrap every field to work out a header that nothing here reads.
    ApolloServerPluginCacheControlDisabled(),
  ],
});

const { url } = await startStandaloneServer(server, { listen: { host: "127.0.0.1", port: 0 } });
console.log(`the peer is serving ${url}`);
