// SPDX-License-Identifier: MIT
/// \file
/// Tables as programs and spreadsheets save them.
#include "io/inputs.hpp"

#include <linnet/io/table_reader.hpp>

#include <random>

using namespace linnet;
using namespace linnet::test;

namespace {

std::vector<strings> rows_left(io::table_reader& table) {
    std::vector<strings> rows;
    for (io::table_row row; table.next(row);) rows.push_back(row.fields);
    return rows;
}

std::vector<strings> rows_in(const std::string& text, io::table_options options = {}) {
    io::table_reader table(text_file(text), options);
    return rows_left(table);
}

}  // namespace

TEST_CASE("a table gives the same rows however it was saved", "[tables]") {
    const std::string text =
        GENERATE(as<std::string>{}, "id\tnote\na\tx;y\nb\tz\n", "\xEF\xBB\xBFID,Note\r\na,x;y\r\nb,z",
                 "id;note\ra;\"x;y\"\rb;z\r", "sep=;\nid;note\na;\"x;y\"\nb;z\n",
                 "\"id\", \"note\"\n\"a\", \"x;y\"\n\"b\", \"z\"\n",
                 "Note\nmade on Monday, by hand\n\n#id\tnote\n\t\n a \t x;y\xC2\xA0\t\t\n\nb\tz\n",
                 ",,\n,My table,\n,id,note\n,a,x;y\n,,\n,id,note\n,b,z\n");
    CAPTURE(text);
    io::table_reader table(text_file(text));
    REQUIRE(table.find_header({"note"}));
    CHECK(table.column({"name", "I D"}) == 0U);
    CHECK_FALSE(table.column({"name"}));
    CHECK(rows_left(table) == std::vector<strings>{{"a", "x;y"}, {"b", "z"}});
}

TEST_CASE("quoted fields come back whole", "[tables]") {
    const auto seed = GENERATE(range(0U, 30U));
    std::mt19937 random(seed);
    std::vector<strings> expected(300, strings(3));
    std::string text;
    for (strings& row : expected) {
        for (std::string& field : row) {
            field = "x";
            text += "\"x";
            for (auto length = random() % 8; length-- > 0;) {
                field += "a\t,; \""[random() % 6];
                text.append(field.back() == '"' ? 2 : 1, field.back());
            }
            field += 'x';
            text.append("x\"").append(1, &field == &row.back() ? '\n' : "\t,;"[seed % 3]);
        }
    }
    CHECK(rows_in(text) == expected);
}

TEST_CASE("quotes that do not enclose a field are text", "[tables]") {
    CHECK(rows_in("a\t\"Aquificae\";Aquifex\nb\tx;\"y\"\n") ==
          std::vector<strings>{{"a", "\"Aquificae\";Aquifex"}, {"b", "x;\"y\""}});
}

TEST_CASE("rows keep their line numbers past blank lines and fields of several lines", "[tables]") {
    io::table_reader table(text_file("\na,\"one\ntwo\"\n\nb,c\n"));
    CHECK(table.preview().at(0).fields == strings{"a", "one two"});
    CHECK(table.preview().at(0).line == 2);
    CHECK(table.preview().at(1).line == 5);
    CHECK(table.preview().at(1)[9].empty());
}

TEST_CASE("titles, comments and blanks as separators are the caller's choice", "[tables]") {
    CHECK(rows_in("#a b\nc   d e\n", {.split_on_blanks = true, .skip_comments = true}) ==
          std::vector<strings>{{"c", "d", "e"}});
    CHECK(rows_in("#a b\nc d\n") == std::vector<strings>{{"#a b"}, {"c d"}});
    io::table_reader table(text_file("My table\na\tb\nc\n"));
    CHECK_FALSE(table.find_header({"id"}));
    table.skip_titles();
    CHECK(rows_left(table) == std::vector<strings>{{"a", "b"}, {"c"}});
}

TEST_CASE("numbers are read as people write them, unless that is ambiguous", "[tables]") {
    const auto number_in = [](const std::string& text) {
        const io::table_reader table(text_file(text));
        return table.number(table.preview().at(0), 1);
    };
    CHECK(number_in("a\t1e-3") == 0.001);
    CHECK(number_in("a;0,5") == 0.5);
    CHECK(number_in("a;1,234") == 1.234);
    CHECK(number_in("a\t0,125") == 0.125);
    CHECK(number_in("a\t25 %") == 0.25);
    CHECK(number_in("a,\"1,234,567\"") == 1234567);
    CHECK(number_in("a;1.234,5") == 1234.5);
    CHECK(number_in("a\t12 000") == 12000);
    CHECK_REFUSED(number_in("a\t1,234"), "file:1: \"1,234\" in column 2 can be read two ways");
    CHECK(number_in("a;2.000;0.5") == 2);
    CHECK_REFUSED(number_in("a;2.000;30,5"), "can be read two ways");
    for (const char* cell : {"0x10", "1e999", "", "many", "nan", "inf", "1,2,3", "1 2", "%"})
        CHECK_REFUSED(number_in(std::string("a\t") + cell), "is not a number");
}

#ifdef __cpp_lib_to_chars
TEMPLATE_TEST_CASE("numbers are parsed as from_chars parses them", "[tables]", float, double) {
    std::mt19937 random(1);
    const std::string letters = "001234567899..--+eex ";
    for (int trial = 0; trial < 5000; ++trial) {
        std::string text(random() % 7, ' ');
        for (char& letter : text) letter = letters[random() % letters.size()];
        TestType value = 0;
        const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
        const bool is_number = failure == std::errc{} && end == text.data() + text.size();
        CAPTURE(text);
        REQUIRE(linnet::detail::parse_whole<TestType>(text) ==
                (is_number ? std::optional(value) : std::nullopt));
    }
}
#endif

TEST_CASE("what is no table is refused with the cause", "[tables]") {
    CHECK_REFUSED(rows_in("a,b\nc,\"d\ne,f\n"), "file:2: a field opens with a quote");
    CHECK_REFUSED(rows_in("a,b\nc,caf\xE9\n"), "file:2: \"c,caf\\xe9\" is not UTF-8");
    CHECK_REFUSED(rows_in("PK\x03\x04"), "workbook");
    CHECK_REFUSED(rows_in("a" + std::string(1'000'001, ',') + "b"), "limit");
}
