#include "words/sheet.h"

const SheetWords sheet_korean = {
    .worksheet = "활동지",
    .key = "정답과 풀이",
    .version = "{1}형",
    .problem = "문제",
    .name = "이름",
    .class_name = "반",
    .date = "날짜",
    .working = "풀이",
    .diagram = "주어진 값을 나타낸 처음 모습",
    .not_to_scale = "처음 모습. 화살표는 방향만 나타낸다.",
    .strobe = "다중 섬광 사진",
    .strobe_note = "{1} 간격으로 찍은 다중 섬광 사진.",
    .signs = "오른쪽과 위쪽을 (+) 방향으로 한다.",
    .senses = "시계 반대 방향을 (+)로 하고, 각도는 오른쪽에서부터 잰다.",
    .gravity = "(단, 중력 가속도는 {1} m/s²이다.)",
    .predict = "첫 충돌 직후 각 물체의 속도를 구하시오.",
    .predict_and_measure = "첫 충돌 직후 각 물체의 속도를 구하고, 다중 섬광 사진에서 잰 값과 "
                           "비교하시오.",
    .describe = "물체의 운동을 설명하고, 운동량의 합과 운동 에너지의 합이 어떻게 되는지 까닭과 "
                "함께 쓰시오.",
    .right_choice = "정답",
    .all_answers = "빠른 정답",
};
