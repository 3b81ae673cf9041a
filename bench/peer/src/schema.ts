/**
 * Returns type definitions with one `@cypher` field for each workload. A field builds its whole
 * answer, which is the least work that the library can be given.
 */
export function typeDefs(statements: Partial<Record<string, string>>): string {
  const field = (name: string, signature: string) => {
    const statement = statements[name];
    if (statement === undefined) throw new Error(`no Cypher was given for ${name}`);
    return `${name}${signature} @cypher(statement: ${JSON.stringify(statement)}, columnName: "answer")`;
  };
  return `
    # The library wants at least one node type.
    type Paper @node @mutation(operations: []) {
      id: ID!
    }

    type Row {
      id: ID!
      title: String!
      year: Int
      references: Rows
      citedBy: Rows
    }
    type Rows {
      totalCount: Int
      nodes: [Row!]!
    }
    type Chain {
      papers: [Row!]!
    }
    type Chains {
      nodes: [Chain!]!
    }

    type Query {
      ${field("page", "(id: ID!): Row")}
      ${field("nested", "(id: ID!): Row")}
      ${field("reach_CITED_BY", "(id: ID!): Rows")}
      ${field("reach_BOTH", "(id: ID!): Rows")}
      ${field("reach_REFERENCES", "(id: ID!): Rows")}
      ${field("paths", "(from: ID!, to: ID!): Chains")}
    }
  `;
}
