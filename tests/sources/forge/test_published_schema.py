"""GitHub publishes its schema in an npm package, under the MIT licence."""

import os
import tarfile

import graphql
import pytest

from profilehouse.sources.forge import github_queries as queries

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def schema():
    assert os.environ.get("GITHUB_SCHEMA"), "Set GITHUB_SCHEMA to the package, as .ci/run does."
    with tarfile.open(os.environ["GITHUB_SCHEMA"]) as package:
        text = package.extractfile("package/schema.graphql").read().decode()
    return graphql.build_schema(text, assume_valid=True)


def faults(schema, query):
    rules = [*graphql.specified_rules, graphql.NoDeprecatedCustomRule]
    return [error.message for error in graphql.validate(schema, graphql.parse(query), rules)]


def test_every_query_fits_the_published_schema(schema):
    texts = [text for name, text in vars(queries).items() if str(text).startswith("query(")]
    for kind, lists in queries.LISTS_OF.items():
        texts += [queries.items(kind, [1, 2]), *(queries.rest_of_list(kind, one) for one in lists)]
    assert len(texts) == 12
    assert [fault for text in texts for fault in faults(schema, text)] == []
    assert faults(schema, queries.LISTING.replace("updatedAt", "changedAt"))
