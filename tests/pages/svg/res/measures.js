// Numbers to a given precision, so that rounding in floats and the flattening of curves do not show.
const near = (number, digits = 2) => Number(number.toFixed(digits)) + 0;
const boxOf = (rect, digits) => [rect.x, rect.y, rect.width, rect.height].map((each) => near(each, digits));
const matrixOf = (matrix) => [..."abcdef"].map((letter) => near(matrix[letter]));
const pointOf = (point, digits) => [near(point.x, digits), near(point.y, digits)];
const $ = (id) => document.getElementById(id);
