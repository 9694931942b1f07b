self.onmessage = ({ data: { subjects, word } }) => {
  self.postMessage(subjects.filter((subject) => subject.toLowerCase().includes(word.toLowerCase())));
};
