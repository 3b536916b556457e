// What LeetCode supplies to a C++ file, and its notation. It follows <bits/stdc++.h> and precedes that file.
using namespace std;

#ifndef DUIPAI_OWN_LISTNODE
struct ListNode {
    int val;
    ListNode* next;
    ListNode(int val = 0, ListNode* next = nullptr) : val(val), next(next) {}
};
#endif
#ifndef DUIPAI_OWN_TREENODE
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int val = 0, TreeNode* left = nullptr, TreeNode* right = nullptr) : val(val), left(left), right(right) {}
};
#endif

namespace duipai {

const size_t MOST_NODES = 2000000;

[[noreturn]] inline void fail(const string& why) {
    fprintf(stderr, "%s\n", why.c_str());
    exit(1);
}

struct Reader {
    string text;
    size_t at = 0;

    Reader() {
        char piece[4096];
        while (size_t size = fread(piece, 1, sizeof piece, stdin)) text.append(piece, size);
    }

    // Passes over spaces, commas and `name =`, and gives the next character.
    char peek() {
        while (true) {
            at = text.find_first_not_of(" \t\r\n,", at);
            if (at == string::npos) fail("the input has too few arguments");
            size_t end = at;
            while (isalnum((unsigned char)text[end]) || text[end] == '_' || text[end] == ' ') end++;
            if (text[end] != '=' && text[end] != ':') return text[at];
            at = end + 1;
        }
    }
    void expect(char mark) {
        if (peek() != mark) fail(string("expected ") + mark + " before " + text.substr(at, 20));
        at++;
    }
    void open() { expect('['); }
    void close() { expect(']'); }
    string word() {
        peek();
        size_t start = at;
        at = min(text.size(), text.find_first_of(" \t\r\n,]", at));
        return text.substr(start, at - start);
    }

    template <class T> decay_t<T> read() {
        decay_t<T> value{};
        fill(value);
        return value;
    }
    template <class T> enable_if_t<is_integral<T>::value> fill(T& value) { value = stoll(word()); }
    template <class T> enable_if_t<is_floating_point<T>::value> fill(T& value) { value = stod(word()); }
    void fill(bool& value) { value = word() == "true"; }
    void fill(char& value) { value = read<string>()[0]; }
    void fill(string& value) {
        for (expect('"'); text.at(at) != '"'; at++) {
            char letter = text[at];
            if (letter == '\\') {
                letter = text.at(++at);
                size_t special = string("nrtbf").find(letter);
                if (letter == 'u') letter = stoi(text.substr(at + 1, 4), nullptr, 16), at += 4;
                else if (special != string::npos) letter = "\n\r\t\b\f"[special];
            }
            value += letter;
        }
        at++;
    }
    template <class T> void fill(vector<T>& items) {
        for (open(); peek() != ']';) items.push_back(read<T>());
        close();
        items.shrink_to_fit();  // so that the sanitizers see a read past the end
    }
    template <class Node> auto fill(Node*& head) -> decltype(void(head->next)) {
        Node** end = &head;
        for (int value : read<vector<int>>()) end = &(*end = new Node(value))->next;
    }
    template <class Node> auto fill(Node*& root) -> decltype(void(root->left)) {
        vector<Node**> places{&root};
        open();
        for (size_t place = 0; peek() != ']'; place++) {
            string value = word();
            if (value == "null") continue;
            Node* node = *places.at(place) = new Node(stoi(value));
            places.push_back(&node->left);
            places.push_back(&node->right);
        }
        close();
    }
};

struct Writer {
    string text;

    template <class T> enable_if_t<is_integral<T>::value> write(T value) { text += to_string(value); }
    void write(bool value) { text += value ? "true" : "false"; }
    void write(char value) { write(string(1, value)); }
    void write(double value) {
        char digits[32];
        snprintf(digits, sizeof digits, "%.15g", value);
        text += isnan(value) ? "NaN" : isinf(value) ? (value < 0 ? "-Infinity" : "Infinity") : digits;
    }
    void write(const string& value) {
        text += '"';
        for (char letter : value) {
            char code[8];
            snprintf(code, sizeof code, letter >= 0 && letter < ' ' ? "\\u%04x" : "%c", letter);
            text += letter == '"' || letter == '\\' ? string("\\") + code : code;
        }
        text += '"';
    }
    template <class T> void write(const vector<T>& items) {
        text += '[';
        for (size_t at = 0; at < items.size(); at++) {
            if (at) text += ',';
            write(static_cast<const T&>(items[at]));
        }
        text += ']';
    }
    template <class Node> auto write(Node* node) -> decltype(void(node->next)) {
        vector<int> values;
        for (; node; node = node->next) {
            if (values.size() > MOST_NODES) fail("the answer has a cycle");
            values.push_back(node->val);
        }
        write(values);
    }
    template <class Node> auto write(Node* root) -> decltype(void(root->left)) {
        vector<Node*> nodes{root};
        for (size_t at = 0; at < nodes.size(); at++) {
            if (at > MOST_NODES) fail("the answer has a cycle");
            if (Node* node = nodes[at]) nodes.insert(nodes.end(), {node->left, node->right});
        }
        while (!nodes.empty() && !nodes.back()) nodes.pop_back();
        text += '[';
        for (size_t at = 0; at < nodes.size(); at++) text += (at ? "," : "") + (nodes[at] ? to_string(nodes[at]->val) : "null");
        text += ']';
    }
    void finish() { puts(text.c_str()); }
};

}  // namespace duipai

// The site does not judge what a solution prints.
#define cout cerr
#define printf(...) fprintf(stderr, __VA_ARGS__)
#define puts(text) fprintf(stderr, "%s\n", text)
#define putchar(letter) fputc(letter, stderr)
